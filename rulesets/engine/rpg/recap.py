"""What a stretch of play came to. It reads only the kinds of events that every game shares."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rulesets.engine.events import Event
from rulesets.engine.rpg.numbering import split_number
from rulesets.engine.ruleset import Ruleset

FELL = {"down", "death"}
LEVELS = {"level", "xp", "issue-end"}
# An event of any other kind changes those whom it is about.
CHANGES_NOBODY = {
    *("turn", "initiative", "reorder", "move", "join-fight", "leave-fight", "override"),
    *("dice", "roll", "check", "opposed", "challenge", "attack", "shot", "save", "allow-save"),
    *("call", "deed", "withdraw", "settle", "cancel-hit", "left-out"),
    *("help", "cast", "hazard", "armor", "spared", "ruling", "resist", "ward"),
}
# These change only the first whom they are about. The second dealt the blow.
WOUNDS = {"damage", "unseen-hit"}


@dataclass
class Recap:
    fights: list[str] = field(default_factory=list)
    fell: list[str] = field(default_factory=list)
    loot: list[str] = field(default_factory=list)
    levels: list[str] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)
    deeds: list[str] = field(default_factory=list)


def recap_of(
    ruleset: Ruleset, events: Sequence[Event], party: Mapping[str, str], foes: Mapping[str, str]
) -> Recap:
    """`events` are those that one seat saw, oldest first. The mappings give names by id."""

    def told(*kinds: str) -> list[str]:
        return _counted(event.text for event in events if event.kind in kinds)

    return Recap(
        fights=_fights(events, foes) if ruleset.fights else [],
        fell=told(*FELL),
        loot=told("loot"),
        levels=told(*LEVELS),
        cards=_cards_spent(events, {**party, **foes}),
        deeds=told("outcome"),
    )


def changes_to(character_id: str, events: Sequence[Event]) -> set[str]:
    """The texts of the events, among all those of one action, that changed the character."""
    return {event.text for event in events if character_id in _changed_by(event)}


def _changed_by(event: Event) -> list[str]:
    if event.kind in WOUNDS:
        return event.characters[:1]
    if event.kind in CHANGES_NOBODY:
        return event.characters[-1:] if event.data.get("damage") else []
    return event.characters


def _counted(texts: Iterable[str]) -> list[str]:
    return [text if n == 1 else f"{text} (×{n})" for text, n in Counter(texts).items()]


def _by_kind(names: Iterable[str]) -> list[str]:
    """Foes of one kind are counted together. A lone one keeps its whole name."""
    kinds: dict[str, list[str]] = {}
    for name in sorted(names):
        kinds.setdefault(split_number(name)[0], []).append(name)
    return [f"{kind} (×{len(own)})" if own[1:] else own[0] for kind, own in kinds.items()]


def _fights(events: Sequence[Event], foes: Mapping[str, str]) -> list[str]:
    """A fight may have begun before these events, and may outlast them."""
    lines: list[str] = []
    met: dict[str, str] = {}
    running = False

    def tell(ending: str) -> None:
        against = f" against {', '.join(_by_kind(met.values()))}" if met else ""
        lines.append(f"A fight{against}, {ending}.")

    for event in events:
        if event.kind == "fight-start":
            met, running = {}, True
        running = running or event.kind == "turn"
        if event.kind in ("initiative", "turn", "attack", "damage", *FELL):
            met |= {key: foes[key] for key in event.characters if key in foes}
        if event.kind == "fight-end":
            rounds = event.data["rounds"]
            tell(f"over in {rounds} round{'' if rounds == 1 else 's'}")
            running = False
    if running:
        tell("not finished")
    return lines


def _cards_spent(events: Sequence[Event], names: Mapping[str, str]) -> list[str]:
    spent: dict[str, list[str]] = {}
    for event in events:
        if event.kind == "card" and "card" in event.data:
            spent.setdefault(event.characters[0], []).append(event.data["card"])
        elif event.kind == "card-back" and not event.data and event.tone != "quiet":
            # The GM has declined a play. A quiet one was never laid down.
            played = spent.get(event.characters[0], [])
            if card := next((one for one in reversed(played) if one in event.text), None):
                played.remove(card)
    return [
        f"{names.get(key, 'Somebody')}: {', '.join(_counted(cards))}"
        for key, cards in spent.items()
        if cards
    ]
