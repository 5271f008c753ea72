"""Foes by the handful."""

import re
from collections.abc import Sequence

from pydantic import BaseModel, Field

from rulesets.engine import turns
from rulesets.engine.actions import Choice, Choices, Reason, action
from rulesets.engine.fields import Model, Name
from rulesets.engine.game import AnyCharacter
from rulesets.engine.offers import schema
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Malformed, validated
from rulesets.engine.rpg.cast import remove
from rulesets.engine.rpg.numbering import MAX_KIND_LENGTH, next_number, number_among_visible
from rulesets.engine.ruleset import Document, Foe
from rulesets.engine.views import AnyView

MAX_HANDFUL = 30
_COUNTED = re.compile(r"([0-9]{1,9})(?: ?[x×])? (.+)")
_PLURALS = [
    ("(?<=[lr])ves$", "f"),
    ("(?<=thie)ves$", "f"),
    ("(?<=zomb)ies$", "ie"),
    ("(?<=[^aeiou])ies$", "y"),
    ("(?<=[a-z]{3})men$", "man"),
    ("(?<=ch|sh|ss|.x)es$", ""),
    ("(?<![su])s$", ""),
]


class AddFoes(Model):
    name: Name = Field(
        description='A starter foe or any name, with a count if you like: "4 goblins".'
    )
    count: int | None = Field(None, ge=1, le=MAX_HANDFUL)
    hidden: bool = False
    minor: bool | None = None
    join: bool = Field(True, description="Join the fight, if one is running.")
    stats: Document | None = Field(None, description="The few numbers of a quick foe.")
    data: Document | None = Field(None, description="A whole sheet, as in a character file.")


def _singular(name: str) -> str:
    for ending, replacement in _PLURALS:
        if re.search(ending, name):
            return re.sub(ending, replacement, name)
    return name


def spellings(name: str) -> list[str]:
    """What a typed name may stand for, in lower case and likeliest first."""
    typed = name.casefold()
    return [typed, _singular(typed), typed.removesuffix("s")]


def split_count(typed: str) -> tuple[int | None, str]:
    """The 4 and the goblins of "4 goblins"."""
    counted = _COUNTED.fullmatch(typed)
    if counted is None:
        return None, typed
    if not 1 <= int(counted[1]) <= MAX_HANDFUL:
        raise Malformed(f"Add from 1 to {MAX_HANDFUL} foes at a time.", field="name")
    return int(counted[1]), counted[2]


def starter_named(foes: Sequence[Foe], name: str) -> Foe | None:
    by_name = {foe.name.casefold(): foe for foe in foes}
    return next((by_name[one] for one in spellings(name) if one in by_name), None)


def _starters(view: AnyView, actor: None) -> Choices:
    return {"name": [Choice(foe.name, foe.name) for foe in view.ruleset.character_rules.foes]}


@action("add-foes", "Add foes", who="gm", choices=_starters)
def add_foes(play: AnyPlay, params: AddFoes) -> None:
    rules = play.ruleset.character_rules
    counted, name = split_count(params.name)
    count = counted or params.count or 1
    starter = starter_named(rules.foes, name)
    if starter:
        name = starter.name
    elif counted and count > 1:
        name = _singular(name)

    if params.data is not None:
        sheet = validated(rules.sheet, params.data)
    elif params.stats and rules.quick_foe:
        stats, make_sheet = rules.quick_foe
        sheet = make_sheet(validated(stats, params.stats))
    elif starter:
        sheet = validated(rules.sheet, starter.data)
    elif rules.quick_foe and not schema(rules.quick_foe[0], {}).get("required"):
        stats, make_sheet = rules.quick_foe
        sheet = make_sheet(stats())
    else:
        raise Malformed(f"There is no starter foe called {name}. Type its numbers.", field="name")
    minor = params.minor if params.minor is not None else starter.minor if starter else True
    kind = name[0].upper() + name[1:]
    added = add_handful(play, kind, sheet, count, hidden=params.hidden, minor=minor)
    if params.join and play.game.fight:
        turns.draw_order(play, added)
        turns.settle(play)


def add_handful(
    play: AnyPlay, kind: str, sheet: BaseModel, count: int, *, hidden: bool, minor: bool
) -> list[AnyCharacter]:
    kind, added = kind[:MAX_KIND_LENGTH], []
    for _ in range(count):
        characters = list(play.game.characters.values())
        known = [one for one in characters if hidden or not one.hidden]
        alone = count == 1 and next_number(kind, known) == 1
        name = kind if alone else f"{kind} {next_number(kind, characters)}"
        foe = play.add_character(
            name, sheet.model_copy(deep=True), npc=True, hidden=hidden, minor=minor
        )
        if not hidden:
            number_among_visible(play.game, foe)
        added.append(foe)
    who = added[0].name if count == 1 else f"{kind} × {count}"
    play.say("foes", f"{'Lying in wait' if hidden else 'Enter'}: {who}.", about=added)
    return added


def _none_defeated(view: AnyView, actor: None) -> Reason:
    beaten = any(one.npc and one.down for one in view.characters.values())
    return None if beaten else "No foe is defeated."


@action("clear-defeated", "Clear the defeated", who="gm", when=_none_defeated)
def clear_defeated(play: AnyPlay) -> None:
    rules = play.ruleset.character_rules
    foes = [one for one in play.game.characters.values() if one.npc]
    beaten = [one for one in foes if rules.vitals(one, rules.derive(one)).down]
    for hidden in (False, True):
        if group := [one for one in beaten if one.hidden == hidden]:
            names = ", ".join(one.name for one in group)
            play.say("leave", f"Cleared away: {names}.", about=group, tone="quiet")
    remove(play, beaten)


ACTIONS = [add_foes, clear_defeated]
