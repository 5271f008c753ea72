"""What a GM changes for one table: professions' dice, cards of their own, ruling notes."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from pydantic import Field

from rulesets.card_rpg import flow
from rulesets.card_rpg.cards import EVERY, HOUSE_CARDS, POWERS, Design, Leaves, standard_card
from rulesets.card_rpg.hands import design_named, face_named
from rulesets.card_rpg.numbers import View, status_of
from rulesets.card_rpg.professions import PROFESSIONS, ProfessionId
from rulesets.card_rpg.rolling import refresh_rescue
from rulesets.card_rpg.sheet import Sheet, why_name_is_taken
from rulesets.card_rpg.skills import Pool, Skill, folded, written
from rulesets.card_rpg.state import MAX_DESIGNS, Character, Options, Play
from rulesets.engine import (
    GM_ONLY,
    Choice,
    Choices,
    Document,
    Model,
    Name,
    Reason,
    Refusal,
    Text,
    Unknown,
    action,
    validated,
)
from rulesets.engine.rpg import cast, table


def take_table_dice(play: Play, character: Character) -> None:
    sheet = character.data
    sheet.table_dice = (
        dict(play.game.state.dice.get(sheet.profession, {})) if sheet.profession else {}
    )


class ProfessionDice(Model):
    profession: ProfessionId
    pools: dict[Skill, Pool] = Field({}, examples=[{"climb": "d6 d8"}])
    reset: bool = Field(False, description="Go back to our dice.")


@action("edit-dice", "Edit a profession’s dice", who="gm")
def edit_dice(play: Play, params: ProfessionDice) -> None:
    edits, house = play.game.state.dice, PROFESSIONS[params.profession].dice
    before = {**house, **edits.pop(params.profession, {})}
    after = house if params.reset else {**before, **params.pools}
    if changed := {skill: pool for skill, pool in after.items() if pool != house[skill]}:
        edits[params.profession] = changed
    for character in play.game.characters.values():
        take_table_dice(play, character)
    detail = "; ".join(
        f"{skill.title()} {written(pool) or 'none'}"
        for skill, pool in after.items()
        if pool != before[skill]
    )
    play.say("edit", f"The GM changes the {params.profession}’s dice.", detail=detail)


class NewCard(Design):
    cures: int = Field(1, ge=1, le=EVERY, description=f"How many of each; {EVERY} for all.")
    note: Text = Field("", description="For the GM alone.")
    replaces: Name | None = Field(None, description="The card that is edited, to rename it.")
    new: bool = Field(False, description="Refuse the name of another card of this table.")


def _rename_in_play(play: Play, old: str, new: str) -> None:
    """Besides in hands, a card is named where it is at work, and on a foe that bears it."""
    game = play.game
    for effect in game.state.effects:
        effect.card = new if effect.card == old else effect.card
    for prompt in game.prompts:
        if prompt.kind == flow.RULING and prompt.data["card"] == old:
            prompt.data["card"] = prompt.private["name"] = new
    for foe in (one for one in game.characters.values() if one.npc):
        for condition in foe.conditions:
            condition.name = new if condition.name == old else condition.name


def _redraw_copies(play: Play, name: str, design: Design | None) -> None:
    now = design.name if design else name
    for character in play.game.characters.values():
        sheet = character.data
        copies = [held for held in sheet.cards if folded(held.name) == folded(name)]
        for held in copies:
            held.name, held.custom = now, design
        if copies:
            sheet.spent = [now if folded(one) == folded(name) else one for one in sheet.spent]
            refresh_rescue(play, character)


@action("make-card", "Make a card", who="gm")
def make_card(play: Play, params: NewCard) -> None:
    """The edited card, or one of the same name, is replaced in every hand too."""
    state, design = play.game.state, Design(**params.model_dump(include=set(Design.model_fields)))
    if reason := why_name_is_taken(design):
        raise Refusal(f"{reason[0].upper()}{reason[1:]}.", field="name")
    edited = design_named(state, params.replaces) if params.replaces else None
    namesake = design_named(state, design.name)
    if namesake and namesake is not edited and (params.replaces or params.new):
        raise Refusal(f"You have a card called {namesake.name} already.", field="name")
    earlier = standard_card(design.name) if edited else face_named(state, design.name)
    if earlier and folded(earlier.name) == folded(design.name):
        design.name = earlier.name
    before = edited or namesake
    if before and before.leaves and design.leaves == Leaves(name=before.leaves.name):
        design.leaves = before.leaves  # a form names the status, and does not describe it
    if not before and len(state.designs) >= MAX_DESIGNS:
        raise Refusal(f"A table has {MAX_DESIGNS} cards of its own at most. Delete one first.")
    old_name = edited.name if edited else design.name
    state.designs = [*(one for one in state.designs if one.name != old_name), design]
    state.notes.pop(old_name, None)
    state.notes.pop(design.name, None)
    if params.note:
        state.notes[design.name] = params.note
    text = f"The GM makes the card {design.name}."
    if old_name != design.name:
        text = f"The GM renames the card {old_name} to {design.name}."
        _redraw_copies(play, old_name, design)
        _rename_in_play(play, old_name, design.name)
    _redraw_copies(play, design.name, design)
    play.say("edit", text, to=GM_ONLY)


class CardName(Model):
    card: Name


def _own_cards(view: View, actor: None) -> Choices:
    return {"card": [Choice(one.name, one.name) for one in view.state.designs]}


def _none_made(view: View, actor: None) -> Reason:
    return None if view.state.designs else "This table has no cards of its own."


@action("delete-card", "Delete a card", who="gm", when=_none_made, choices=_own_cards)
def delete_card(play: Play, params: CardName) -> None:
    """Those who hold it keep it, unless it stood in for a house card."""
    state = play.game.state
    design = design_named(state, params.card)
    if design is None:
        raise Unknown(f"This table has no card called {params.card}.", field="card")
    state.designs.remove(design)
    state.notes.pop(design.name, None)
    if design.name in HOUSE_CARDS:
        _redraw_copies(play, design.name, None)
    play.say("edit", f"The GM deletes the card {design.name}.", to=GM_ONLY)


class Note(CardName):
    note: Text = Field("", description="Leave it empty to go back to our note.")


def _all_cards(view: View, actor: None) -> Choices:
    return {"card": [Choice(name, name) for name in [*POWERS, *HOUSE_CARDS]]}


@action("edit-note", "Edit a ruling note", who="gm", choices=_all_cards)
def edit_note(play: Play, params: Note) -> None:
    face, notes = face_named(play.game.state, params.card), play.game.state.notes
    if face is None:
        raise Unknown(f"There is no card called {params.card}.", field="card")
    notes.pop(face.name, None)
    if params.note and params.note != play.game.options.note_on(face):
        notes[face.name] = params.note
    play.say("edit", f"The GM changes the note on {face.name}.", to=GM_ONLY)


@action("set-options", "Change the options", who="gm")
def set_options(play: Play, params: Options) -> None:
    """Targets that were stored out of order still open, so this is no rule of the model."""
    before = play.game.options.targets
    table.set_options(play.ruleset).apply(play, params)
    if (targets := play.game.options.targets) != before:
        for (easier, low), (harder, high) in pairwise(targets.items()):
            if high < low:
                field = (harder if high != before[harder] else easier).lower()
                raise Refusal(f"{harder} {high} cannot be below {easier} {low}.", field=field)


def follow_edit(before: Sheet, data: Document, changes: Document) -> None:
    """Spent cards that the character no longer owns are forgotten, and a third injury counts."""
    after = validated(Sheet, {**data, "spent": []})
    if "spent" not in changes:
        owned = [held.name for held in after.owned]
        data["spent"] = list((Counter(before.spent) & Counter(owned)).elements())
    if "out" not in changes and after.count("injury") > before.count("injury"):
        data["out"] = after.count("injury") >= after.out_at


def _edit(play: Play, actor: Character, params: cast.Edit) -> None:
    cast.edit.apply(play, actor, params)
    take_table_dice(play, actor)
    if status_of(actor) != "ok":
        flow.withdraw_from_rolls(play, actor)
    refresh_rescue(play, actor)


edit = replace(cast.edit, apply=_edit)
