"""Foes by the handful."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Annotated, TypeAlias

from pydantic import Field

from rulesets.engine import turns
from rulesets.engine.actions import Choice, Choices, Reason, action
from rulesets.engine.events import GM_ONLY
from rulesets.engine.fields import Line, Model, Text
from rulesets.engine.files import CharacterFile
from rulesets.engine.game import AnyCharacter
from rulesets.engine.morale import has_fled
from rulesets.engine.offers import schema
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Malformed, validated
from rulesets.engine.rpg.cast import remove
from rulesets.engine.rpg.foe_kinds import Handful, changed, new_kind, starter, with_stats
from rulesets.engine.rpg.foe_line import MAX_HANDFUL as MAX_HANDFUL
from rulesets.engine.rpg.foe_line import Count, Mention, name_of_one, read_count, read_line
from rulesets.engine.rpg.numbering import MAX_KIND_LENGTH, next_number, number_among_visible
from rulesets.engine.ruleset import Document, Ruleset
from rulesets.engine.sides import Side
from rulesets.engine.views import AnyView

MAX_NAME = 80
Kinds: TypeAlias = Mapping[str, Callable[[], CharacterFile]]
"""What loads each kind of foe, by its name."""


class AddFoes(Model):
    name: Text = Field(
        title="Who",
        description='Starter foes or any names, as in "4 goblins and 1d6 hidden wolves".',
    )
    count: Annotated[int, Field(ge=1, le=MAX_HANDFUL)] | Line | None = Field(
        None, title="How many", description='A number, or dice such as "1d6".'
    )
    hidden: bool = False
    minor: bool | None = None
    side: Side | None = None
    join: bool = Field(True, description="Join the fight, if one is running.")
    stats: Document | None = Field(
        None, description="The few numbers of a quick foe, or those to change in a starter."
    )
    data: Document | None = Field(None, description="A whole sheet, as in a character file.")


def starters(ruleset: Ruleset) -> Kinds:
    return {foe.name: partial(starter, ruleset, foe) for foe in ruleset.character_rules.foes}


def handfuls_for(
    ruleset: Ruleset, params: AddFoes, mentions: Sequence[Mention], kinds: Kinds
) -> list[Handful]:
    """The foes that a line asks for, with whatever else was filled in beside it."""
    if not mentions:
        raise Malformed("Say who comes: a name, or a line such as “4 goblins”.", field="name")
    if len(mentions) > 1 and (params.stats or params.data is not None):
        raise Malformed("Typed numbers are for one kind of foe. Add each by itself.", field="name")
    handfuls = []
    for mention in mentions:
        count = mention.count or read_count(str(params.count or 1), "count")
        side = mention.side or params.side
        if mention.known:
            file = kinds[mention.name]()
            if params.data is not None:
                file = changed(file, data=validated(ruleset.character_rules.sheet, params.data))
            elif params.stats:
                file = with_stats(file, params.stats)
        else:
            several = count != Count(1)
            name = name_of_one(mention.name) if several else mention.name
            file = _made_up(ruleset, name, params, side)
        file = changed(file, minor=params.minor, side=side)
        handfuls.append(Handful(file, count.number, mention.hidden or params.hidden, count.dice))
    return handfuls


def _made_up(ruleset: Ruleset, name: str, params: AddFoes, side: Side | None) -> CharacterFile:
    rules = ruleset.character_rules
    if len(name) > MAX_NAME:
        raise Malformed(f"A name can be {MAX_NAME} characters at most.", field="name")
    if params.data is not None:
        sheet = validated(rules.sheet, params.data)
    elif rules.quick_foe and (params.stats or not schema(rules.quick_foe[0], {}).get("required")):
        stats, make_sheet = rules.quick_foe
        sheet = make_sheet(validated(stats, params.stats or {}))
    elif side == "neutral":
        sheet = validated(rules.sheet, {})  # an innkeeper needs no numbers
    else:
        raise Malformed(f"There is no starter foe called {name}. Type its numbers.", field="name")
    return new_kind(ruleset, (name[0].upper() + name[1:])[:MAX_NAME], sheet, minor=True)


def _starters(view: AnyView, actor: None) -> Choices:
    return {"name": [Choice(foe.name, foe.name) for foe in view.ruleset.character_rules.foes]}


@action("add-foes", "Add foes", who="gm", choices=_starters)
def add_foes(play: AnyPlay, params: AddFoes) -> None:
    kinds = starters(play.ruleset)
    handfuls = handfuls_for(play.ruleset, params, read_line(params.name, kinds, "name"), kinds)
    added = [one for handful in handfuls for one in add_handful(play, handful)]
    if params.join:
        join_running_fight(play, added)


def add_handful(
    play: AnyPlay, handful: Handful, encounter: str | None = None
) -> list[AnyCharacter]:
    pattern, hidden, count = handful.file.character, handful.hidden, handful.number
    kind, added = pattern.name[:MAX_KIND_LENGTH], []
    if handful.dice:
        roll = play.roll(None, handful.dice, "How many", secret=True)
        count = roll.total
        play.say("foe-count", f"Number appearing: {count} × {kind}.", rolls=[roll], to=GM_ONLY)
    marks = {"hidden": hidden, "minor": pattern.minor, "side": pattern.side, "encounter": encounter}
    for _ in range(count):
        characters = list(play.game.characters.values())
        known = [one for one in characters if hidden or not one.hidden]
        alone = count == 1 and next_number(kind, known) == 1
        name = kind if alone else f"{kind} {next_number(kind, characters)}"
        copy = pattern.model_copy(deep=True)
        foe = play.add_character(name, copy.data, things=copy.things, npc=True, **marks)
        if not hidden:
            number_among_visible(play.game, foe)
        added.append(foe)
    who = added[0].name if count == 1 else f"{kind} × {count}"
    play.say("foes", f"{'Lying in wait' if hidden else 'Enter'}: {who}.", about=added)
    return added


def join_running_fight(play: AnyPlay, newcomers: Sequence[AnyCharacter]) -> None:
    """Those who are neutral stay out of it."""
    if play.game.fight and (fighters := [one for one in newcomers if not one.is_neutral]):
        turns.draw_order(play, fighters)
        turns.settle(play)


def _none_defeated(view: AnyView, actor: None) -> Reason:
    beaten = any(
        one.is_foe and (one.down or has_fled((c["name"] for c in one.conditions), one.absent))
        for one in view.characters.values()
    )
    return None if beaten else "No foe is defeated."


@action("clear-defeated", "Clear the defeated", who="gm", when=_none_defeated)
def clear_defeated(play: AnyPlay) -> None:
    foes = [one for one in play.game.characters.values() if one.is_foe]
    beaten = [
        one
        for one in foes
        if turns.vitals_of(play, one).down or has_fled((c.name for c in one.conditions), one.absent)
    ]
    for hidden in (False, True):
        if group := [one for one in beaten if one.hidden == hidden]:
            names = ", ".join(one.name for one in group)
            play.say("leave", f"Cleared away: {names}.", about=group, tone="quiet")
    remove(play, beaten)


ACTIONS = [add_foes, clear_defeated]
