"""The live sheet."""

from rulesets.d20_adventure import numbers
from rulesets.d20_adventure.numbers import Seen, View
from rulesets.d20_adventure.screens import placing
from rulesets.d20_adventure.screens.odds import odds, odds_against
from rulesets.d20_adventure.sheet import HERO, POINTS, ROLLS, Sheet
from rulesets.d20_adventure.weapons import SIDES, CategoryName, Item
from rulesets.engine import Document, Look, Parts, looked_number, percent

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
    tests: Parts = {"tests": _tests(character, modifier, challenge, foe)}
    tests["tests"] |= {"foes": [(one.id, one.name) for one in foes], "secret": "secret" in look}
    deeds: Parts = {}
    if opponents:
        deeds["attacks"] = _attacks(view, character, opponents, modifier)
    if character.numbers()[0].spells:
        deeds["spells"] = _spells(view, character, opponents, modifier, challenge, foe)
    if view.fight and opponents:
        deeds["attacks"]["leads"] = True
        return deeds | tests
    tests["tests"]["leads"] = True
    return tests | deeds


def _tests(
    character: Seen, modifier: int, challenge: int | None, foe: Seen | None = None
) -> Document:
    """Against a foe whose challenge is secret, the numbers leave it out and show no chance."""
    data, derived = character.numbers()
    known = numbers.challenge_between(character, foe) if foe and foe.data else challenge
    rolls = []
    for roll, use in ROLLS.items():
        number = numbers.number_to_reach(data, roll, modifier, known)
        why = number.text if len(number.parts) > 1 else derived.explain[roll]
        rolls.append({"id": roll, "use": use, "why": why, **odds(number.total)})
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
    present = view.fight.order if view.fight else view.characters
    others = [view.characters[key] for key in present if key != character.id]
    standing = [one for one in others if not (one.absent or one.defeated)]
    return sorted(standing, key=lambda one: not one.opposes(character))


def _targets(character: Seen, opponents: list[Seen], number: int | None) -> list[Document]:
    return [
        {
            "id": one.id,
            "name": one.name,
            "ally": not one.opposes(character),
            "odds": None if number is None else odds_against(character, one, number),
        }
        for one in opponents
    ]


def _attacks(view: View, character: Seen, opponents: list[Seen], modifier: int) -> Document:
    data = character.numbers()[0]
    number = None if numbers.hits_automatically(character) else data.fighting + modifier
    return {
        "weapons": [_item(one) for one in numbers.weapons(data, character.npc)],
        "categories": CATEGORIES,
        "number": number,
        "targets": _targets(character, opponents, number),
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
) -> Document:
    data: Sheet = character.numbers()[0]

    def aim(target: Seen | None, harder: int) -> Document:
        """One button: what it sends, and the odds of just that. A foe's own challenge counts."""
        theirs = target is not None and not (character.npc or target.with_party)
        known = numbers.challenge_between(character, target) if theirs else challenge
        number = numbers.number_to_reach(data, "magic", modifier, known, harder).total
        risk = percent(numbers.disaster_chance(number, view.options))
        return {
            "id": target.id if target else None,
            "name": target.name if target else "",
            "ally": target is not None and not target.opposes(character),
            "challenge": None if theirs else challenge,
            "odds": None if theirs and known is None else {**odds(number), "disaster": risk},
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
        "unfamiliar": aims(view.options.unfamiliar),
        "modifier": modifier,
        "why_not": view.why_not("cast", character),
    }
