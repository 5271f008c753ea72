"""A character's sheet, which is a hand of cards, and a foe's."""

from collections import Counter
from zlib import crc32

from rulesets.card_rpg import flow
from rulesets.card_rpg.cards import HOUSE_CARDS, Design, house_cards
from rulesets.card_rpg.checks import cannot_follow
from rulesets.card_rpg.creation import FOES
from rulesets.card_rpg.decks import beast_dice
from rulesets.card_rpg.numbers import Seen, View, bonus, foe_numbers, handful, ways_to_fight
from rulesets.card_rpg.playing import can_rescue, why_not_now
from rulesets.card_rpg.powers import FORMS
from rulesets.card_rpg.professions import PROFESSIONS
from rulesets.card_rpg.screens import common
from rulesets.card_rpg.screens.foe_cards import foe_cards
from rulesets.card_rpg.screens.plays import plays
from rulesets.card_rpg.sheet import SIZE_DICE, Held, Sheet
from rulesets.card_rpg.skills import ABOUT_SKILL, SKILLS, SkillName, with_edge
from rulesets.card_rpg.state import Task
from rulesets.engine import Document, Look, Parts, add_up, looked_number

_DEALT = {
    kind: [(face.name, face.icon) for face in house_cards(kind)]
    for kind in ("status", "item", "heritage")
}


def sheet(view: View, character: Seen, look: Look) -> Parts:
    data, mine = character.numbers()[0], view.controls(character)
    parts: Parts = {}
    if character.unhired_npc or data.profession is None:
        parts["opponent"] = _foe(view, character)
        if data.cards:
            parts["foe-cards"] = foe_cards(view, character)
    else:
        if mine and cannot_follow(view, character) is None:
            parts["lead"] = lead(view)
        parts |= _cards(view, character, look)
        if mine and (flow.seen_foes(view) or (view.solo and data.profession)):
            parts["attacks"] = _attacks(view, character, look)
    if view.seat.is_gm:
        parts["deal"] = dealing(view) | {"npc": character.unhired_npc}
    if data.profession and not character.unhired_npc:
        parts["skills"] = _skills(view, character, look)
        if mine:
            parts["gear"] = {"gm": view.seat.is_gm, "mine": True}
    if view.seat.is_gm:
        parts["edit"] = _edit(character)
    return {name: {"id": character.id, **context} for name, context in parts.items()}


def lead(view: View) -> Document:
    assert view.state.lead is not None
    roll = view.state.lead.roll
    return {
        "leader": view.characters[view.state.lead.by].name,
        "task": common.describe(view, roll.task),
        "total": roll.total,
        "success": roll.success,
    }


def _plays_left(data: Sheet, key: tuple[str, str]) -> int:
    return sum(held.left for held in data.hand if (held.name, held.detail) == key)


def _cards(view: View, character: Seen, look: Look) -> Parts:
    """The hand, and a part for each card in it, which opens when the card is tapped."""
    data, roll = character.numbers()[0], view.state.rolls.get(character.id)
    owned = {(held.name, held.detail): held for held in data.owned}
    in_hand = Counter((held.name, held.detail) for held in data.hand)
    fanned: list[Document] = []
    opened: Parts = {}
    for key, held in owned.items():
        face, name = held.face, f"{crc32(repr(key).encode()):x}"
        dialog = f"card-{character.id}-{name}"
        fanned.append(
            {
                "dialog": dialog,
                "name": face.name,
                "icon": face.icon,
                "emblem": face.emblem,
                "suit": common.suit_of(face, data.profession),
                "house": face.source == "house",
                "count": in_hand[key],
                "left": _plays_left(data, key) if face.uses > 1 else 0,
                "lit": bool(in_hand[key]) and face.use != "held" and can_rescue(face, roll),
            }
        )
        opened[f"card:{name}"] = _opened(view, character, held, bool(in_hand[key]), look)
        opened[f"card:{name}"]["dialog"] = dialog
    return {"hand": {"cards": fanned}, **opened}


def _opened(view: View, character: Seen, held: Held, in_hand: bool, look: Look) -> Document:
    data, face = character.numbers()[0], held.face
    context: Document = {"card": common.shown(face, data.profession), "spent": not in_hand}
    context["detail"] = context["about"] = held.detail
    if face.name == "Animal Buddy" and data.animal:
        context["about"] = f"{data.animal.name}: d{view.options.size_dice[data.animal.size]}"
    if face.name in FORMS and view.options.size_dice != SIZE_DICE:
        context["about"] = beast_dice(view.options)
    if view.seat.is_gm:
        context |= {"gm": True, "note": common.note_on(view, face)}
    if not in_hand or not view.controls(character):
        return context
    if face.kind == "item":
        context["droppable"] = face.source == "table"
        friends = [] if view.solo else view.company
        context["friends"] = [(one.id, one.name) for one in friends if one.id != character.id]
    if face.use != "held":
        roll = view.state.rolls.get(character.id)
        context["why_not"] = str(flow.cannot_act(view, character) or why_not_now(face, roll) or "")
        context |= plays(view, character, face, look)
    return context


def _attacks(view: View, character: Seen, look: Look) -> Document:
    data, call = character.numbers()[0], common.called(view, character)
    circumstances, foes = common.circumstances(view, look), flow.seen_foes(view)
    tasks = [
        common.on_the_gms_terms(Task(skill="violence", foe=foe.id, **circumstances), call)
        for foe in foes
    ]
    aims = [(foe.id, foe.name) for foe in foes]
    if not foes:  # a sheet alone attacks the number that its skills are rolled against
        number = looked_number(look, "against", view.options.tricky)
        tasks = [Task(skill="violence", target=number, **circumstances)]
        aims = [(str(number), f"Against {number}")]
    ways = []
    for using in ways_to_fight(data, view.state, character.id):
        pool = handful(data, view.state, character.id, "violence", using).dice
        chances = [
            common.odds(
                tuple(with_edge(pool, task.edge)),
                common.known_number(view, task),
                bonus(data, task, using).total,
                view.options.fumbles,
            )
            for task in tasks
        ]
        helps = "" if using == "animal" else add_up(data.helps("violence")).terms
        targets = [(*aim, chance) for aim, chance in zip(aims, chances, strict=True)]
        dice = with_edge(pool, circumstances.get("edge"))
        ways.append({"using": using, "dice": dice, "helps": helps, "foes": targets})
    return {
        "ways": ways,
        "animal": data.animal.name if data.animal else "",
        "circumstances": {name: value for name, value in circumstances.items() if value},
        "why_not": str(flow.cannot_act(view, character) or ""),
    }


def _skills(view: View, character: Seen, look: Look) -> Document:
    (data, derived), mine = character.numbers(), view.controls(character)
    profession, call = PROFESSIONS[data.profession or ""], common.called(view, character)
    foes = [(foe.id, foe.name) for foe in flow.seen_foes(view)] if mine else []
    foe = next((key for key, _ in foes if key == look.get("against")), None)
    number = None if foe else looked_number(look, "against", view.options.tricky)
    task = Task(skill="violence", target=number, foe=foe, **common.circumstances(view, look))
    fighting = handful(data, view.state, character.id, "violence").dice
    pools = {**derived.dice, "violence": fighting}
    reach, plus = common.known_number(view, task), bonus(data, task, cards=False).total

    def tile(skill: SkillName) -> Document:
        dice, helps = with_edge(pools[skill], task.edge), add_up(data.helps(skill))
        return {
            "id": skill,
            "icon": ABOUT_SKILL[skill][0],
            "dice": dice,
            "helps": helps.terms,
            "chance": common.odds(tuple(dice), reach, plus + helps.total, view.options.fumbles),
        }

    skills: dict[str, Document] = {skill: tile(skill) for skill in SKILLS}
    if call:
        terms = common.on_the_gms_terms(
            call.model_copy(update=common.circumstances(view, look)), call
        )
        skills[call.skill] |= {"called": True, **common.prospect(view, character, terms)}
    return {
        "mine": mine,
        "gm": view.seat.is_gm,
        "house_targets": view.options.has_house_targets,
        "profession": {"id": profession.id},
        "house": not (data.dice or data.table_dice),
        "skills": list(skills.values()),
        "against": foe or number,
        "targets": list(view.options.targets.items()),
        "numbers": [n for n in range(2, 13) if n not in view.options.targets.values()],
        "foes": foes,
        "injuries": derived.injuries,
        "modifier": task.modifier,
        "injured": task.injured,
        "edges": view.options.advantage,
        "edge": task.edge,
        "why_not": str(flow.cannot_act(view, character) or "") if mine else "",
    }


def dealing(view: View) -> Document:
    """The names and icons of all that the GM can deal, by kind."""
    kinds = {one.name: one.kind for one in view.state.designs}

    def is_listed(design: Design) -> bool:
        ours = HOUSE_CARDS.get(design.name)
        return ours is not None and (ours.kind == "status") == (design.kind == "status")

    own = [one for one in view.state.designs if not is_listed(one)]
    return {
        "own_statuses": [one.name for one in view.state.designs if one.kind == "status"],
        "own_others": [one.name for one in view.state.designs if one.kind != "status"],
        "statuses": [
            *(card for card in _DEALT["status"] if kinds.get(card[0], "status") == "status"),
            *((one.name, one.icon or "bandage") for one in own if one.kind == "status"),
        ],
        "others": [
            *((one.name, one.icon or "sparkles") for one in own if one.kind != "status"),
            *(
                card
                for card in _DEALT["item"] + _DEALT["heritage"]
                if kinds.get(card[0]) != "status"
            ),
        ],
    }


def _foe(view: View, character: Seen) -> Document:
    numbers = foe_numbers(character.numbers()[0])
    starter = next((foe for foe in FOES if character.name.startswith(foe.name)), None)
    return {
        "gm": view.seat.is_gm,
        "taken": numbers.taken,
        "left": 0 if character.down else numbers.left,
        "pips": [at < numbers.taken for at in range(min(numbers.successes, 20))],
        "resistance": list(range(numbers.resistance)),
        "note": starter.note if starter and view.seat.is_gm else "",
    }


def _edit(character: Seen) -> Document:
    data = character.numbers()[0]
    if character.unhired_npc:
        return {"foe": foe_numbers(data)}
    return {"profession": data.profession, "professions": list(PROFESSIONS), "animal": data.animal}
