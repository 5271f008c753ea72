"""A called roll, a rescue, and the GM's ruling on a power."""

from rulesets.card_rpg import flow
from rulesets.card_rpg.checks import cannot_follow
from rulesets.card_rpg.hands import face_named, in_hand
from rulesets.card_rpg.numbers import Seen, Using, View, bonus, foe_numbers, ways_to_fight
from rulesets.card_rpg.rulings import MAY_BE_DECLINED, outcomes
from rulesets.card_rpg.screens import common
from rulesets.card_rpg.screens.hand import lead
from rulesets.card_rpg.state import Task
from rulesets.engine import Document, Look, PromptView


def prompt(view: View, asked: PromptView, look: Look) -> Document:
    if asked.kind == flow.RULING:
        return _ruling(view, asked)
    character = view.characters[asked.character or ""]
    if asked.kind == flow.CALL:
        return _call(view, character, Task.model_validate(asked.data))
    data = character.numbers()[0]
    cards = filter(None, (in_hand(data, name) for name in asked.data["cards"]))
    return {"cards": [common.shown(held.face, data.profession) for held in cards]}


def _call(view: View, character: Seen, task: Task) -> Document:
    data, shared = character.numbers()[0], view.state.lead
    ways: list[Using] = ["own"]
    if task.skill == "violence":
        ways = ways_to_fight(data, view.state, character.id)
    can_follow = shared and shared.roll.task.is_same_check(task)
    sure = [held.face for held in data.hand if task.skill in held.face.succeeds]
    return {
        "id": character.id,
        "ways": [{"using": way, **common.prospect(view, character, task, way)} for way in ways],
        "animal": data.animal.name if data.animal else "",
        "terms": bonus(data, task).terms,
        "lead": lead(view) if can_follow and cannot_follow(view, character) is None else None,
        "sure": [(face.name, face.icon) for face in sure if face.use != "held"],
    }


def _ruling(view: View, asked: PromptView) -> Document:
    name, player = asked.data["card"], view.characters[asked.data["by"]].numbers()[0]
    owned = next((held.face for held in player.owned if held.name == name), None)
    face, offered = owned or face_named(view.state, name), outcomes(view, asked)
    foes = [view.characters[choice.value] for choice in offered["foes"]]
    return {
        "card": common.shown(face, player.profession) if face else None,
        "note": common.note_on(view, face) if face else None,
        "how": ", ".join(filter(None, [asked.data["choice"], asked.data["subject"]])),
        "outcomes": [choice.value for choice in offered["outcome"]],
        "foes": [(one.id, one.name, foe_numbers(one.numbers()[0]).resistance) for one in foes],
        "replies": name in MAY_BE_DECLINED,
    }
