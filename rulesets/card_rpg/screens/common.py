"""What several screens show: a card's face, and a roll before it is made."""

from functools import lru_cache
from typing import Any

from rulesets.card_rpg.cards import Face
from rulesets.card_rpg.flow import CALL
from rulesets.card_rpg.numbers import Seen, Using, View, bonus, handful_for, target_of
from rulesets.card_rpg.professions import PROFESSIONS
from rulesets.card_rpg.rolling import describe_number
from rulesets.card_rpg.skills import chance
from rulesets.card_rpg.state import Task
from rulesets.card_rpg.terms import terms
from rulesets.engine import Document, Look, looked_number, percent
from rulesets.engine.things import looked_edge


def suit_of(face: Face, profession: str | None = None) -> str:
    """What gives a card its colour: a profession or a kind."""
    own = profession and face.name in PROFESSIONS[profession].powers
    return profession if profession and own else face.kind


def shown(face: Face, profession: str | None = None) -> Document:
    return {
        "name": face.name,
        "icon": face.icon,
        "emblem": face.emblem,
        "suit": suit_of(face, profession),
        "text": face.text,
        "when": face.when,
        "fate": face.fate,
        "source": face.source,
        "does": [(row.label, row.value) for row in terms(face)] if face.source == "table" else [],
    }


def note_on(view: View, face: Face) -> Document:
    own = view.state.notes.get(face.name)
    return {"text": own or view.options.note_on(face), "house": not own}


def called(view: View, character: Seen) -> Task | None:
    calls = (one for one in view.prompts if (one.kind, one.character) == (CALL, character.id))
    return next((Task.model_validate(one.data) for one in calls), None)


def circumstances(view: View, look: Look) -> dict[str, Any]:
    picked = {"modifier": looked_number(look, "modifier"), "injured": bool(look.get("injured"))}
    return {**picked, "edge": edge} if (edge := looked_edge(view, look)) else picked


def on_the_gms_terms(task: Task, call: Task | None) -> Task:
    """As `check` will roll it, if it answers the GM's call."""
    if call is None or not call.is_same_check(task):
        return task
    modifier, injured = task.modifier or call.modifier, task.injured or call.injured
    edge = task.edge or call.edge
    return call.model_copy(update={"modifier": modifier, "injured": injured, "edge": edge})


def known_number(view: View, task: Task) -> int | None:
    foe = view.characters.get(task.foe or "")
    return target_of(foe).total if foe and foe.data else task.target


@lru_cache(maxsize=4096)
def odds(dice: tuple[int, ...], target: int | None, modifier: int, fumbles: bool = False) -> str:
    """Empty where the target is a foe's secret."""
    return "" if target is None or not dice else percent(chance(dice, target, modifier, fumbles))


def prospect(view: View, character: Seen, task: Task, using: Using | None = None) -> Document:
    sheet = character.numbers()[0]
    pool, plus = (
        handful_for(sheet, view.state, character.id, task, using),
        bonus(sheet, task, using),
    )
    return {
        "dice": pool.dice,
        "explain": f"{pool.text}{plus.terms}",
        "chance": odds(
            tuple(pool.dice), known_number(view, task), plus.total, view.options.fumbles
        ),
    }


def describe(view: View, task: Task) -> str:
    foe = view.characters.get(task.foe or "")
    number = "" if task.target is None else describe_number(view.options, task.target)
    return f"{task.skill.title()} against {foe.name if foe else number or 'a foe'}"
