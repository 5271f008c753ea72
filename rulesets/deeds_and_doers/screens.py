"""What the chronicle, a doer's page and a deed's prompts show."""

from fractions import Fraction
from functools import lru_cache

from rulesets.deeds_and_doers.doers import DENIZENS, IDEAS, companions
from rulesets.deeds_and_doers.sheet import ENTRIES_KEPT, QUESTIONS, Seen, View
from rulesets.engine import Document, Look, Parts, PromptView, looked_number, odds, percent
from rulesets.engine.notation import DiceError

PASSAGES_IN_SIGHT = 2
MOST_THRESHOLDS = 20


def sheet(view: View, character: Seen, look: Look) -> Parts:
    data, mine = character.numbers()[0], view.controls(character)
    common = {"id": character.id, "mine": mine}
    others = (
        [(one.id, one.name) for one in companions(view, character)]
        if mine and not view.solo
        else []
    )
    dare = {"dare": {**common, "expression": view.options.expression}} if view.solo else {}
    return {
        **dare,
        "description": {**common, "description": data.description},
        "belongings": {**common, "belongings": data.belongings, "others": others},
    }


def board(view: View, look: Look) -> Parts:
    tale, gm = view.state, view.seat.is_gm
    answers = [
        {
            "key": key,
            "question": question,
            "answer": getattr(tale.adventure, key),
            "ideas": IDEAS["answers"][key] if gm else [],
        }
        for key, question in QUESTIONS.items()
    ]
    parts: Parts = {
        "chapter": {
            "chapter": tale.chapter,
            "answers": answers,
            "begun": bool(tale.adventure.inspiration),
            "complete": tale.adventure.next_question is None,
            "gm": gm,
        },
        "chronicle": {
            "earlier": tale.entries[:-PASSAGES_IN_SIGHT],
            "latest": tale.entries[-PASSAGES_IN_SIGHT:],
            "in_journal": tale.chapter > 1 or len(tale.entries) == ENTRIES_KEPT,
            "writes": view.seat.role != "onlooker",
        },
    }
    held = (thing for one in view.characters.values() for thing in one.things)
    if gm and any(thing.used and thing.recharge == "scene" for thing in held):
        parts["scene"] = {}
    if gm and view.company:
        doers = [(one.id, one.name) for one in view.company]
        call = {"call": {"doers": doers, "expression": view.options.expression}}
        # Once play has begun the call comes first, where a growing chronicle cannot move it.
        return parts | call if tale.adventure.next_question else call | parts
    return parts


def prompt(view: View, asked: PromptView, look: Look) -> Document:
    if asked.kind == "outcome":
        return {"roll": asked.data["roll"], "conditions": IDEAS["conditions"]}
    modifier = looked_number(look, "modifier")
    return {"modifier": modifier, "odds": _odds(asked.data["expression"], modifier)}


@lru_cache(maxsize=64)
def _odds(expression: str, modifier: int) -> Document | None:
    """The game gives us no number to reach, so this has the chance of reaching each."""
    try:
        chances = odds.distribution(expression)
    except (DiceError, odds.OddsTooCostly):
        return None
    reaching, left = [], Fraction(1)
    for total, chance in chances.items():
        reaching.append((total + modifier, percent(left)))
        left -= chance
    step = -(-len(reaching) // MOST_THRESHOLDS)
    return {
        "lowest": reaching[0][0],
        "highest": None if odds.margin(expression) else reaching[-1][0],
        "mean": f"{round(odds.mean(chances) + modifier, 1):g}",
        "reaching": reaching[1::step],
    }


def reference() -> Document:
    return {"denizens": DENIZENS}
