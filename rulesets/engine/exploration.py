"""How far a party has come in what the GM prepared. The text itself is kept apart from the game.

Only `Exploration.shown` and `Whereabouts.name` are for the players' eyes.
"""

from collections.abc import Container, Sequence
from typing import Annotated

from pydantic import Field, StringConstraints

from rulesets.engine.fields import Model
from rulesets.engine.foreign import Harm

MAX_SHOWN = 10_000
MAX_DRAWN = 5_000
Word = Annotated[str, StringConstraints(max_length=200)]


class Progress(Model):
    """What has been marked in one text: "visited", "ticked", or whatever a map keeps."""

    source: Word  # the id of an adventure, a note or an encounter
    # Words with spaces between them, since every action loads this, and lists would cost more.
    marks: dict[Word, Annotated[str, StringConstraints(max_length=500_000)]] = Field(
        default_factory=dict, max_length=20
    )

    def marked(self, kind: str) -> list[str]:
        """In the order in which they were marked."""
        return self.marks.get(kind, "").split()

    def mark(self, kind: str, word: str, on: bool = True) -> None:
        words = self.marked(kind)
        if on != (word in words):
            kept = [*words, word] if on else [one for one in words if one != word]
            self.marks[kind] = " ".join(kept)


class Whereabouts(Model):
    adventure: Word
    key: Word
    name: Word = ""  # as the players were told it


class Shown(Model):
    """A copy, so that what the GM writes later is not shown by itself."""

    source: Word
    id: Word
    text: Annotated[str, StringConstraints(max_length=MAX_SHOWN)] = ""
    picture: Word = ""  # an id


class Drawn(Model):
    """The last row that was rolled on a table."""

    name: Word
    text: Annotated[str, StringConstraints(max_length=MAX_DRAWN)]
    source: Word = ""  # of the text that holds or names the table
    table: Word = ""
    totals: list[int] = Field(default_factory=list, max_length=100)  # of dice rolled with it


class Hazard(Model):
    """Damage that waits for its victims."""

    harm: Harm
    call: Word = ""  # the called roll that avoids it
    settled: list[Word] = Field(default_factory=list, max_length=200)  # the ids of characters


DRAWN = "drawn"  # in place of a text's id, for the buttons of `Exploration.drawn`


class Exploration(Model):
    here: Whereabouts | None = None
    progress: list[Progress] = Field(default_factory=list, max_length=400)
    shown: Shown | None = None
    drawn: Drawn | None = None
    hazard: Hazard | None = None

    def of(self, source: str) -> Progress:
        """To read. A rule that marks something uses `marking`."""
        found = next((one for one in self.progress if one.source == source), None)
        return found or Progress(source=source)

    def marking(self, source: str) -> Progress:
        if (progress := self.of(source)) not in self.progress:
            self.progress.append(progress)
        return progress

    def keep_only(self, sources: Container[str]) -> None:
        self.progress = [one for one in self.progress if one.source in sources]

    def draw(
        self, name: str, text: str, source: str = "", table: str = "", totals: Sequence[int] = ()
    ) -> None:
        self.drawn = Drawn(
            name=name[:200], text=text[:MAX_DRAWN], source=source, table=table, totals=list(totals)
        )
        self.progress = [one for one in self.progress if one.source != DRAWN]
