"""The ways in which an open card can be played, each as one button."""

from typing import Any

from rulesets.card_rpg import flow
from rulesets.card_rpg.aiming import VOLLEY
from rulesets.card_rpg.cards import Face
from rulesets.card_rpg.hands import affliction_called
from rulesets.card_rpg.numbers import Seen, View, bonus
from rulesets.card_rpg.playing import ROLLED, can_rescue, own_bonus
from rulesets.card_rpg.powers import FORMS
from rulesets.card_rpg.screens import common
from rulesets.card_rpg.sheet import SIZE_DICE
from rulesets.card_rpg.skills import SkillName
from rulesets.card_rpg.state import Task
from rulesets.engine import Document, Look

_ASKS = {
    **dict.fromkeys(FORMS, "Which animal?"),
    "Bless": "A place or thing",
    "Grow or Shrink": "A thing",
    "Telekinesis or Fly": "A thing",
}
_PICKED_FIRST = ("Enchanting Performance", "Grow or Shrink", "Poison")
_ON_ALLIES_TOO = ("Accuse", "Poison", "Possession", "Throw")
_WAYS = {
    "help": "One big favour",
    "fight": "Join the fighting",
    "track": "Track something",
}


def _way(label: str, chance: str = "", aside: bool = False, **params: Any) -> Document:
    return {"label": label, "chance": chance, "aside": aside, "params": params}


def plays(view: View, holder: Seen, face: Face, look: Look) -> Document:
    rolls = bool(face.rolls) or face.name in (*ROLLED, "Banish or Exorcise", "Arrow Storm")
    context: Document = {
        "asks": face.asks or _ASKS.get(face.name, ""),
        "choices": face.choices if face.name in _PICKED_FIRST else [],
        "ways": _within_reach(view, holder, _ways(view, holder, face, look)),
        "house_numbers": (face.name in FORMS and view.options.size_dice == SIZE_DICE)
        or (rolls and view.options.has_house_targets),
    }
    if rolls:
        context |= {"rolls": True, "injuries": holder.numbers()[1].injuries}
        context["edges"] = view.options.advantage and face.name != "Arrow Storm"
        context |= common.circumstances(view, look)
        for way in context["ways"]:
            way["params"] |= common.circumstances(view, look)
    if face.name == "Arrow Storm":
        context["shots"] = _shots(view, holder, look)
    return context


def _within_reach(view: View, holder: Seen, ways: list[Document]) -> list[Document]:
    """The other characters that a player keeps are at other tables."""
    away = {one.id for one in view.company if view.solo and one.id != holder.id}
    aims = ([way["params"].get("target"), *way["params"].get("targets", ())] for way in ways)
    return [way for way, aim in zip(ways, aims, strict=True) if away.isdisjoint(aim)]


def _ways(view: View, holder: Seen, face: Face, look: Look) -> list[Document]:
    if can_rescue(face, view.state.rolls.get(holder.id)):
        return [_way("Rescue the roll")]
    if face.name == "Banish or Exorcise":
        return _banishings(view, holder, look)
    if face.name == "Arrow Storm" and not flow.seen_foes(view):
        return _volleys(view, holder, look)
    if face.rolls or face.leaves or face.reach != "one":
        return _own_ways(view, holder, face, look)
    if face.aim == "friend":
        return _kindnesses(view, holder, face)
    if face.aim == "other":
        return _strikes(view, holder, face, look)
    if face.name in FORMS:
        sizes = view.options.size_dice.items()
        return [_way(f"{size.title()}: d{die}", choice=size) for size, die in sizes]
    choices = [] if face.name in _PICKED_FIRST else face.choices
    in_order = [choice for choice in _WAYS if choice in choices]
    return [_way(_WAYS[choice], choice=choice) for choice in in_order] or [_way("Play")]


def _own_ways(view: View, holder: Seen, face: Face, look: Look) -> list[Document]:
    """For a card of the GM's. A roll at several foes is against the first."""
    call = common.called(view, holder)
    asked = call.target if call and call.skill == face.rolls else None
    usual = next(n for n in (face.difficulty, asked, view.options.tricky) if n is not None)

    def way(label: str, targets: list[Seen], aside: bool = False) -> Document:
        foe = next((one.id for one in targets if one.unhired_npc), None)
        against: Document = {"foe": foe} if foe else {"target": usual}
        skill, aided = face.rolls, own_bonus(face)
        chance = _chance(view, holder, skill, look, aided=aided, **against) if skill else ""
        return _way(label, chance, aside, targets=[one.id for one in targets])

    if face.reach == "self":
        return [way("Play", [holder])]
    whom = view.company if face.is_kind else flow.seen_foes(view)
    ways = [way("On yourself" if one.id == holder.id else f"On {one.name}", [one]) for one in whom]
    if face.reach == "several" and whom[1:]:
        ways.insert(0, way("On the whole party" if face.is_kind else "On every foe", whom))
    if not face.is_kind and face.leaves and not face.harms:
        allies = [one for one in view.company if one.id != holder.id and not one.defeated]
        ways += [way(f"On {one.name}", [one], True) for one in allies]
    return [*ways, way("On something else" if ways else "Play", [], bool(ways))]


def _suffers(view: View, one: Seen, kinds: list[str]) -> bool:
    cards = [held.face.affliction for held in one.data.cards] if one.data else []
    conditions = [affliction_called(view.state, each["name"]) for each in one.conditions]
    return any(kind in kinds for kind in [*cards, *conditions])


def _in_sight(view: View) -> list[Seen]:
    present = [one for one in view.characters.values() if not (one.hidden or one.absent)]
    return sorted(present, key=lambda one: one.unhired_npc)


def _kindnesses(view: View, holder: Seen, face: Face) -> list[Document]:
    def label(one: Seen) -> str:
        return "On yourself" if one.id == holder.id else f"On {one.name}"

    if face.clears:
        ill = [one for one in _in_sight(view) if _suffers(view, one, list(face.clears))]
        story = _way("On someone in the story", aside=True, targets=[])
        return [*(_way(label(one), aside=one.unhired_npc, target=one.id) for one in ill), story]
    people = [one for one in _in_sight(view) if not one.defeated]
    thing: Document = {"choice": "move"} if "move" in face.choices else {}
    return [
        *(_way(label(one), aside=one.unhired_npc, target=one.id) for one in people),
        _way("On the thing", targets=[], **thing),
    ]


def _chance(view: View, holder: Seen, skill: SkillName, look: Look, **against: Any) -> str:
    task, call = (
        Task(skill=skill, **against, **common.circumstances(view, look)),
        common.called(view, holder),
    )
    if call and call.skill == skill:
        task.modifier, task.injured = task.modifier or call.modifier, task.injured or call.injured
        task.edge = task.edge or call.edge
    return str(common.prospect(view, holder, task)["chance"])


def _strikes(view: View, holder: Seen, face: Face, look: Look) -> list[Document]:
    skill, tricky = ROLLED.get(face.name), view.options.tricky

    def chance(**against: Any) -> str:
        return _chance(view, holder, skill, look, **against) if skill else ""

    is_attack = "violence" in face.succeeds or not face.succeeds
    foes = flow.seen_foes(view)
    ways = [
        _way(f"On {foe.name}", chance(foe=foe.id), not is_attack, target=foe.id) for foe in foes
    ]
    if skill:
        call = common.called(view, holder)
        asked = call.target if call and call.skill == skill else None
        numbers = view.options.targets if asked is None else {"Against": asked}
        ways += [_way(f"{word} {n}", chance(target=n), difficulty=n) for word, n in numbers.items()]
    else:
        story = _way("On something else" if foes and is_attack else "Play", targets=[])
        ways.insert(len(ways) if is_attack else 0, story)
    if "trick" in face.choices:
        ways.append(_way("A trick shot", choice="trick"))
    if face.name in _ON_ALLIES_TOO:
        allies = [one for one in view.company if one.id != holder.id and not one.defeated]
        number = {"difficulty": tricky} if skill else {}
        ways += [
            _way(f"On {one.name}", chance(target=tricky), True, target=one.id, **number)
            for one in allies
        ]
    return ways


def _banishings(view: View, holder: Seen, look: Look) -> list[Document]:
    possessed = [one for one in _in_sight(view) if _suffers(view, one, ["possession"])]
    foes = flow.seen_foes(view)
    return [
        *(_way(f"Free {one.name}", target=one.id, choice="exorcise") for one in possessed),
        *(_way(f"Banish {foe.name}", target=foe.id, choice="banish") for foe in foes),
        _way("On someone in the story", targets=[], choice="banish"),
        *(
            _way(
                f"Only weaken {foe.name}",
                _chance(view, holder, "conviction", look, foe=foe.id),
                aside=True,
                target=foe.id,
                choice="weaken",
            )
            for foe in foes
        ),
    ]


def _shot_odds(view: View, holder: Seen, look: Look, die: int, **against: Any) -> str:
    task = Task(skill="violence", **against, **common.circumstances(view, look))
    plus = bonus(holder.numbers()[0], task, cards=False).total
    return common.odds((die,), common.known_number(view, task), plus)


def _volleys(view: View, holder: Seen, look: Look) -> list[Document]:
    return [
        _way(
            f"{word} {number}",
            " ".join(_shot_odds(view, holder, look, die, target=number) for die in VOLLEY),
            difficulty=number,
        )
        for word, number in view.options.targets.items()
    ]


def _shots(view: View, holder: Seen, look: Look) -> list[Document]:
    foes = flow.seen_foes(view)
    return [
        {
            "die": die,
            "usual": usual.id,
            "foes": [(f.id, f.name, _shot_odds(view, holder, look, die, foe=f.id)) for f in foes],
        }
        for die, usual in zip(VOLLEY, foes, strict=False)
    ]
