"""What a passage's words may refer to, and the shape in which a finder reports."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rulesets.engine.foreign import StatBlock
from sheets.adventures.reader.buttons import Button
from sheets.adventures.reader.words import singular


class Found(NamedTuple):
    start: int  # in the plain words
    end: int
    button: Button
    covers: tuple[int, int] | None = None  # other words that it acts on, which need no button


def foe_name(name: str) -> str:
    """One spelling for "Giant Ants", "Ant, Giant" and "giant ant (queen)"."""
    words = " ".join(reversed(name.partition("(")[0].split(",", 1))).casefold().split()
    if words[1:] and words[0] in ("the", "a", "an"):
        del words[0]
    return " ".join([*words[:-1], *map(singular, words[-1:])])


class Bestiary:
    """The foes that have numbers somewhere. Of two with one name, the nearer is meant."""

    def __init__(self, blocks: Sequence[StatBlock], names: Sequence[str] = ()) -> None:
        self._names: dict[str, StatBlock | None] = dict.fromkeys(map(foe_name, names))
        self._names |= {foe_name(block.name): block for block in reversed(blocks)}
        self._by_last_word: dict[str, StatBlock | None] = {}
        for name, block in self._names.items():
            if block:
                last = name.rpartition(" ")[2]
                self._by_last_word[last] = None if last in self._by_last_word else block
        self.near: Mapping[str, StatBlock] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def block(self, name: str) -> StatBlock | None:
        return self.near.get(name) or self._names.get(name)

    def only_kind_of(self, noun: str) -> StatBlock | None:
        """As "cultist" means the Druid Cultist, where there is no other."""
        return self._by_last_word.get(noun)
