"""This game's things are its cards. A thing from anywhere else becomes one as it arrives."""

from rulesets.card_rpg.cards import EVERY, NUMBERS, Design, Leaves
from rulesets.card_rpg.outcomes import give_status
from rulesets.card_rpg.rolling import refresh_rescue
from rulesets.card_rpg.rulings import lapse_the_needless
from rulesets.card_rpg.sheet import INJURIES_TO_BE_OUT, MAX_CARDS, Held, free_name
from rulesets.card_rpg.skills import SKILLS
from rulesets.card_rpg.state import USUAL, Character, Play
from rulesets.card_rpg.workshop import take_table_dice
from rulesets.engine import (
    Document,
    Refusal,
    add_up,
)
from rulesets.engine.things import Thing, ThingRules, Use

_KINDS = {"item": "item", "ability": "power", "condition": "status"}


def _what_it_does(use: Use) -> Document:
    left, hurts = use.condition, use.attack and not (use.condition or use.healing)
    return {
        "rolls": use.save or use.attack or None,
        "difficulty": use.difficulty,
        "harms": min(100, int(use.damage or bool(hurts))),
        "reach": use.targets,
        "clears": ["injury"] if use.healing else [],
        "cures": min(EVERY, int(use.healing or 1)),
        "leaves": left
        and Leaves(
            name=left.name,
            text=left.description,
            bonuses=left.bonuses,
            back="scene" if left.rounds else "usual",
        ),
    }


def as_design(thing: Thing) -> Design:
    """The game counts no rounds, so what lasts for some lasts for the scene."""
    limited = "once" if thing.recharge == "never" else "spent"
    back = thing.recharge if thing.recharge in ("scene", "night") else "usual"
    return Design.model_validate(
        {
            "name": free_name(thing.name),
            "kind": _KINDS[thing.kind],
            "text": thing.description,
            "icon": thing.symbol,
            "use": limited if thing.uses else "kept" if thing.use else "held",
            "uses": thing.uses or 1,
            "back": "scene" if thing.kind == "condition" and thing.rounds else back,
            "bonuses": thing.bonuses,
            **(_what_it_does(thing.use) if thing.use else {}),
        }
    )


def receive(play: Play, character: Character, thing: Thing) -> None:
    """A stack of plain gear is one card that says how many."""
    design = as_design(thing)
    held = Held(name=design.name, custom=design)
    if thing.kind == "condition":
        give_status(play, character, held)
        return
    copies = 1 if thing.is_plain else thing.quantity
    if len(character.data.cards) + copies > MAX_CARDS:
        raise Refusal(f"A hand holds {MAX_CARDS} cards.")
    held.detail = f"× {thing.quantity}" if copies < thing.quantity else ""
    character.data.cards += [held.model_copy(deep=True) for _ in range(copies)]
    refresh_rescue(play, character)


def _take_up_things(play: Play, character: Character) -> None:
    """Those that came with a character's file, or with a foe made from a stat block."""
    brought, character.things = character.things, []
    for thing in brought:
        receive(play, character, thing)
    if not character.unhired_npc:
        for condition in [one for one in character.conditions if one.thing]:
            assert condition.thing is not None
            character.conditions.remove(condition)
            receive(play, character, condition.thing)


def settle(play: Play, character: Character) -> None:
    if character.held:
        _take_up_things(play, character)
    sheet = character.data
    house = play.game.options.bonus_injuries if sheet.profession else 0
    wanted = house + add_up(sheet.helps("injuries")).total
    if wanted != sheet.hardiness:
        sheet.hardiness = max(1 - INJURIES_TO_BE_OUT, min(MAX_CARDS, wanted))
        sheet.out = sheet.out and sheet.count("injury") >= sheet.out_at
    if play.game.prompts:
        lapse_the_needless(play, character)


def arrive(play: Play, character: Character) -> None:
    take_table_dice(play, character)
    settle(play, character)


RULES = ThingRules(
    numbers=NUMBERS,
    attacks={skill: f"{skill.title()} roll" for skill in SKILLS},
    saves={skill: skill.title() for skill in SKILLS},
    difficulty=USUAL.tricky,
    damage="number",
    healing="number",
    periods=("scene", "night"),
    receive=receive,
    shelf="make-cards",
    settle=settle,
    has_edge=lambda options: options.advantage,
)
