"""What a card of the GM's own does, as rows of a table. They are printed, and read back."""

import re
from collections.abc import Iterable

from rulesets.card_rpg.cards import EVERY, NUMBERS, Design
from rulesets.card_rpg.skills import folded, listed
from rulesets.engine import Document, Malformed, signed
from rulesets.engine.cards import Stat

_LISTS = {
    "succeeds": "Succeeds at",
    "rescues": "Rescues",
    "boosts": "Adds a die to",
    "clears": "Cures",
    "wards": "Protects from",
}
_VALUES = {
    "die": "The die",
    "cures": "Cures of each",
    "affliction": "Affliction",
    "rolls": "Roll",
    "difficulty": "Target",
    "harms": "Harm",
    "leaves": "Leaves",
    "reach": "Played on",
    "uses": "Uses",
}
FIELDS = {*_LISTS, *_VALUES, "bonuses"}
_BY_LABEL = {folded(label): name for name, label in (_LISTS | _VALUES).items()}
_NUMBER_BY_LABEL = {folded(label).replace("’", "'"): key for key, label in NUMBERS.items()}


def terms(design: Design) -> list[Stat]:
    cures = "All" if design.cures == EVERY else design.cures
    shown = {
        **{name: ", ".join(dict.fromkeys(getattr(design, name))).title() for name in _LISTS},
        "die": design.boosts and f"d{design.die}",
        "cures": design.clears and cures,
        "affliction": (design.affliction or "").title(),
        "rolls": (design.rolls or "").title(),
        "difficulty": "" if design.difficulty is None else str(design.difficulty),
        "harms": design.harms,
        "leaves": design.leaves and design.leaves.name,
        "reach": design.reach != "one" and design.reach.title(),
        "uses": design.uses > 1 and design.uses,
    }
    labels = _LISTS | _VALUES
    return [
        *(Stat(label=NUMBERS[key], value=signed(n)) for key, n in design.bonuses.items()),
        *(Stat(label=labels[name], value=str(value)) for name, value in shown.items() if value),
    ]


def in_words(design: Design) -> str:
    return " ".join(f"{row.label}: {row.value}." for row in terms(design))


def read_terms(rows: Iterable[Stat]) -> Document:
    """Fields of a design, not yet validated."""
    fields: Document = {"bonuses": {}, "cures": 1}
    for row in rows:
        label, value = folded(row.label).replace("’", "'"), row.value.replace("−", "-")
        name = _BY_LABEL.get(label)
        if label in _NUMBER_BY_LABEL:
            fields["bonuses"][_NUMBER_BY_LABEL[label]] = value
        elif name is None:
            known = listed([*_LISTS.values(), *_VALUES.values(), "a skill"])
            raise Malformed(f"No line of its stats can be called “{row.label}”. Use {known}.")
        elif name in _LISTS:
            fields[name] = [one for one in re.split(r"[,;]", value) if one.strip()]
        elif value and name == "leaves":
            fields[name] = row.value
        elif value:
            fields[name] = EVERY if (name, folded(value)) == ("cures", "all") else value.lower()
    return fields
