"""The live sheet."""

from functools import cache

from rulesets.d20_adventure import growth, numbers
from rulesets.d20_adventure.numbers import Seen, View
from rulesets.d20_adventure.screens import placing
from rulesets.d20_adventure.screens.odds import attack_odds, edge_picker, number_against, odds
from rulesets.d20_adventure.sheet import HERO, POINTS, ROLLS, Sheet
from rulesets.d20_adventure.weapons import SIDES, CategoryName, Item
from rulesets.engine import Document, Look, Parts, add_up, looked_number, percent
from rulesets.engine.things import Edge, bonuses

CATEGORIES = list(SIDES.items())
_EDITED = {"max_hp", *ROLLS, "level", "challenge", "automatic", "price"}


def sheet(view: View, character: Seen, look: Look) -> Parts:
    data, mine = character.numbers()[0], view.controls(character)
    creating = mine and data.creation is not None
    parts: Parts = {}
    if data.consequences or (data.hp == 0 and not character.npc):
        parts["consequences"] = {"lines": data.consequences, "at_zero": data.hp == 0}
    if data.creation and creating:
        if data.creation.dice:
            parts["place-dice"] = placing.dice(data)
        else:
            parts["place-points"] = placing.points(data, look)
    else:
        parts |= _rolling(view, character, look)
    if data.added_hp:
        parts["vigour"] = {"max_hp": data.max_hp, "why": character.numbers()[1].explain["max_hp"]}
    if view.options.levels_by_xp and not character.npc:
        goal = growth.xp_for(data.level + 1) if data.level < HERO else None
        parts["xp"] = {"xp": growth.xp_of(data), "goal": goal}
    parts["gear"] = {
        "items": [_item(item) for item in data.gear],
        "opened": look.get("item"),
        "categories": CATEGORIES,
    }
    parts["spellbook"] = {
        "spells": [{**vars(spell), "sides": _sides(spell.damage)} for spell in data.spells],
        "price": data.price.text if data.price else "",
        "categories": CATEGORIES,
    }
    parts["words"] = {
        "calling": data.calling,
        "description": data.description,
        "armor": data.armor,
    }
    if data.creation and creating:
        placed = sum(placing.draft(data, look).values())
        parts["finish"] = {"left": 0 if data.creation.dice else max(0, POINTS - placed)}
        parts["finish"]["fighting"] = view.fight is not None
    if view.seat.is_gm:
        edited = data.model_dump(include=_EDITED)
        parts["edit"] = {**edited, "npc": character.npc, "categories": CATEGORIES}
    common = {"id": character.id, "mine": mine, "gm": view.seat.is_gm}
    return {name: {**common, **context} for name, context in parts.items()}


def _sides(category: CategoryName | None) -> int | None:
    return SIDES[category] if category else None


def _item(item: Item) -> Document:
    return {**vars(item), "sides": _sides(item.damage)}


def looked_challenge(look: Look) -> int | None:
    challenge = looked_number(look, "challenge", -1, HERO)
    return challenge if challenge >= 0 else None


def _rolling(view: View, character: Seen, look: Look) -> Parts:
    """In a fight the weapons come first; out of one, the tests."""
    if not view.controls(character):
        return {"tests": _tests(character, 0, None)}
    modifier, opponents = looked_number(look, "modifier"), _opponents(view, character)
    challenge = None if character.npc else looked_challenge(look)
    foes = [] if character.npc else [one for one in opponents if not one.with_party]
    foe = next((one for one in foes if one.id == look.get("challenge")), None)
    picker = edge_picker(view, look)
    edge = picker.get("edge")
    tests: Parts = {"tests": _tests(character, modifier, challenge, foe, edge) | picker}
    tests["tests"] |= {"foes": [(one.id, one.name) for one in foes], "secret": "secret" in look}
    deeds: Parts = {}
    if opponents or view.solo:
        deeds["attacks"] = _attacks(view, character, opponents, modifier, edge) | picker
    if character.numbers()[0].spells:
        deeds["spells"] = _spells(view, character, opponents, modifier, challenge, foe, edge)
    if view.fight and opponents:
        deeds["attacks"]["leads"] = True
        return deeds | tests
    tests["tests"]["leads"] = True
    return tests | deeds


def _tests(
    character: Seen,
    modifier: int,
    challenge: int | None,
    foe: Seen | None = None,
    edge: Edge | None = None,
) -> Document:
    """Against a foe whose challenge is secret, the numbers leave it out and show no chance."""
    derived = character.numbers()[1]
    known = numbers.challenge_between(character, foe) if foe and foe.data else challenge
    rolls = []
    for roll, use in ROLLS.items():
        number = numbers.number_for(character, roll, modifier, known)
        why = number.text if len(number.parts) > 1 else derived.explain[roll]
        rolls.append({"id": roll, "use": use, "why": why, **odds(number.total, edge)})
    return {
        "rolls": rolls,
        "modifier": modifier,
        "challenge": challenge,
        "foe": foe.id if foe else None,
        "unknown": foe is not None and foe.data is None,
        "npc": character.npc,
    }


def _opponents(view: View, character: Seen) -> list[Seen]:
    """The other side first."""
    present = view.fight.order if view.fight else () if view.solo else view.characters
    others = [view.characters[key] for key in present if key != character.id]
    standing = [one for one in others if not (one.absent or one.defeated)]
    return sorted(standing, key=lambda one: not one.opposes(character))


def _attacks(
    view: View, character: Seen, opponents: list[Seen], modifier: int, edge: Edge | None
) -> Document:
    data = character.numbers()[0]
    reach = numbers.number_for(character, "fighting", modifier, purpose="attack")
    number = None if numbers.hits_automatically(character) else reach.total

    def target(one: Seen) -> Document:
        known = None if number is None else number_against(character, one, number)
        return {
            "id": one.id,
            "name": one.name,
            "ally": not one.opposes(character),
            "odds": None if known is None else attack_odds(view, known, edge),
        }

    helped = number is not None and bonuses(character.held, "fighting", "attack")
    return {
        "weapons": [_item(one) for one in numbers.weapons(data, character.npc)],
        "categories": CATEGORIES,
        "number": number,
        "why": reach.text if helped else "",
        "harder": add_up(bonuses(character.held, "damage")).terms,
        "alone": view.solo,
        "targets": [target(one) for one in opponents],
        "secret": any(one.data is None and not one.with_party for one in opponents),
        "modifier": modifier,
        "why_not": view.why_not("attack", character),
    }


def _spells(
    view: View,
    character: Seen,
    opponents: list[Seen],
    modifier: int,
    challenge: int | None,
    foe: Seen | None,
    edge: Edge | None,
) -> Document:
    data: Sheet = character.numbers()[0]

    @cache
    def casting(known: int | None, harder: int) -> Document:
        number = numbers.number_for(character, "magic", modifier, known, harder).total
        risk = percent(numbers.disaster_chance(number, view.options, edge))
        return {**odds(number, edge), "disaster": risk}

    def aim(target: Seen | None, harder: int) -> Document:
        """One button: what it sends, and the odds of just that. A foe's own challenge counts."""
        theirs = target is not None and not (character.npc or target.with_party)
        known = numbers.challenge_between(character, target) if theirs else challenge
        return {
            "id": target.id if target else None,
            "name": target.name if target else "",
            "ally": target is not None and not target.opposes(character),
            "challenge": None if theirs else challenge,
            "odds": None if theirs and known is None else casting(known, harder),
        }

    def aims(harder: int) -> list[Document]:
        """The first is the one that Enter presses: no target, unless a foe has been picked."""
        others = [one for one in (None, *opponents) if one is not foe]
        return [aim(target, harder) for target in (foe, *others)]

    return {
        "spells": [
            {**vars(spell), "sides": _sides(spell.damage), "aims": aims(spell.modifier)}
            for spell in data.spells
        ],
        "edge": edge,
        "unfamiliar": aims(view.options.unfamiliar),
        "modifier": modifier,
        "why_not": view.why_not("cast", character),
    }
