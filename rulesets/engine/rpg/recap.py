"""What a stretch of play came to, told from the facts that its actions recorded."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from rulesets.engine.game import Seat
from rulesets.engine.rpg.facts import Fact
from rulesets.engine.rpg.numbering import split_number


@dataclass
class Recap:
    fights: list[str] = field(default_factory=list)
    fell: list[str] = field(default_factory=list)
    loot: list[str] = field(default_factory=list)
    levels: list[str] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)
    deeds: list[str] = field(default_factory=list)
    story: list[str] = field(default_factory=list)
    hurt: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)  # in order


def recap_of(seat: Seat, recorded: Iterable[Fact]) -> Recap:
    """`recorded` comes oldest first."""
    facts = [fact for fact in recorded if fact.audience.includes(seat)]

    def told(kind: str) -> list[str]:
        return _counted(fact.text for fact in facts if fact.kind == kind)

    return Recap(
        fights=[*_fights(facts), *_faced(facts)],
        fell=_falls(facts),
        loot=told("loot"),
        levels=told("level"),
        cards=_cards_spent(facts),
        deeds=told("deed"),
        hurt=told("hurt"),
        places=[name for name, _run in groupby(one.text for one in facts if one.kind == "place")],
        story=[fact.text for fact in facts if fact.kind == "story"],
    )


def _counted(texts: Iterable[str]) -> list[str]:
    return [text if n == 1 else f"{text} (×{n})" for text, n in Counter(texts).items()]


def _by_kind(facts: Iterable[Fact]) -> str:
    """Those of one kind are counted together. A lone one keeps its whole name."""
    kinds: dict[str, list[str]] = {}
    for name in sorted(fact.name for fact in facts):
        kinds.setdefault(split_number(name)[0], []).append(name)
    return ", ".join(f"{kind} (×{len(own)})" if own[1:] else own[0] for kind, own in kinds.items())


def _fights(facts: Sequence[Fact]) -> list[str]:
    """A fight may have begun before these facts, and may outlast them."""
    lines: list[str] = []
    met: dict[str, Fact] = {}  # the latest word on each, so that a corrected side counts
    running = False

    def tell(ending: str) -> None:
        foes = _by_kind(one for one in met.values() if one.kind == "foe")
        friends = _by_kind(one for one in met.values() if one.kind == "friend")
        against = f" against {foes}" if foes else ""
        side = f" On the party’s side: {friends}." if friends else ""
        lines.append(f"A fight{against}, {ending}.{side}")
        met.clear()

    for fact in facts:
        if fact.kind in ("foe", "friend", "bystander"):
            met[fact.character] = fact
            running = True
        elif fact.kind == "fight-start":
            met.clear()
            running = True
        elif fact.kind == "fight-end":
            tell(f"over in {fact.rounds} round{'' if fact.rounds == 1 else 's'}")
            running = False
    if running:
        tell("not finished")
    return lines


def _faced(facts: Sequence[Fact]) -> list[str]:
    foes = {fact.character: fact for fact in facts if fact.kind == "faced"}
    return [f"The party faced {_by_kind(foes.values())}."] if foes else []


def _falls(facts: Sequence[Fact]) -> list[str]:
    stories: dict[str, list[Fact]] = {}
    for fact in facts:
        if fact.kind in ("fell", "still-down", "got-up", "health"):
            stories.setdefault(fact.character, []).append(fact)
    friends = {fact.character for fact in facts if fact.kind == "friend"}
    alike: dict[str, list[str]] = {}  # foes of one kind who met one fate share a line
    for character, story in stories.items():
        line, name = _story(story), story[-1].name
        kind = name if character in friends else split_number(name)[0]
        alike.setdefault(line.replace(name, kind), []).append(line)
    return [f"{line} (×{len(own)})" if own[1:] else own[0] for line, own in alike.items()]


def _story(facts: Sequence[Fact]) -> str:
    """One line for a character, which ends with how they were left."""
    last = next((fact for fact in reversed(facts) if fact.kind != "health"), None)
    if last is None:  # only the rules' own sentences are known
        return " ".join(reversed(dict.fromkeys(fact.text for fact in reversed(facts))))
    if last.how:
        return last.how
    falls = sum(fact.kind == "fell" for fact in facts)
    now = "got up again" if last.kind == "got-up" else f"is {last.text or 'down'}"
    if not falls:
        return f"{last.name} {now}."
    times = {1: "", 2: " twice"}.get(falls, f" {falls} times")
    return f"{last.name} fell{times}, and {now}."


def _cards_spent(facts: Sequence[Fact]) -> list[str]:
    spent: dict[str, list[str]] = {}
    names: dict[str, str] = {}
    for fact in facts:
        if fact.kind == "card":
            spent.setdefault(fact.character, []).append(fact.text)
            names[fact.character] = fact.name or "Somebody"
        elif fact.kind == "card-back":
            played = spent.get(fact.character, [])
            # An old log has only the sentence that names the card.
            if named := [card for card in played if card in fact.text]:
                played.remove(max(named, key=len))
    return [f"{names[key]}: {', '.join(_counted(cards))}" for key, cards in spent.items() if cards]
