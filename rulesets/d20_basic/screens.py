"""What the live sheet and the GM's party controls show."""

from typing import NamedTuple

from rulesets.d20_basic import hands, numbers
from rulesets.d20_basic.aid import potions
from rulesets.d20_basic.budget import actions_left, helpless
from rulesets.d20_basic.creation import kept_rolls, placed_scores
from rulesets.d20_basic.equipment import GOODS, Ability
from rulesets.d20_basic.numbers import TARGETS, Seen, View, Weapon
from rulesets.d20_basic.sheet import ABILITIES, Sheet
from rulesets.engine import Document, Look, Parts, looked_number, per_character, percent, signed
from rulesets.engine.things import Edge, looked_edge

_GOODS = [
    {
        "kind": kind,
        "summary": good.summary,
        **good.model_dump(include={"label", "price", "lot", "icon"}),
    }
    for kind, good in GOODS.items()
]


def sheet(view: View, character: Seen, look: Look) -> Parts:
    data, mine = character.numbers()[0], view.controls(character)
    common = {"id": character.id, "mine": mine, "gm": view.seat.is_gm}
    parts: Parts = {}
    if data.creation and mine:
        parts["scores"] = _placement(data, look)
        parts["shop"] = _shop(view, character)
        parts["gear"] = _gear(character, look.get("item"))
        parts["finish"] = {"fighting": view.fight is not None}
    else:
        if character.health == "dying":
            parts["dying"] = _dying(view, character)
        parts |= _rolling(view, character, look)
        parts["gear"] = _gear(character, look.get("item"))
        if view.options.levels_by_xp and character.with_party:
            parts["xp"] = {"xp": data.xp or 0, "needed": numbers.xp_needed(data.level)}
        if mine:
            parts["shop"] = _shop(view, character)
    if view.seat.is_gm:
        parts["edit"] = reference() | data.model_dump(
            include={"scores", "level", "sp", "stable", "fixed"}
        )
    return {name: {**common, **context} for name, context in parts.items()}


def board(view: View, look: Look) -> Parts:
    if not view.seat.is_gm or not view.party or view.solo:
        return {}
    dying = not view.why_not("dying-round")
    return (
        {"party": {"dying": dying, "xp": view.options.levels_by_xp}}
        if dying or not view.fight
        else {}
    )


def reference() -> Document:
    return {"goods": _GOODS}


def _rolling(view: View, character: Seen, look: Look) -> Parts:
    """In a fight the weapons come first; out of one, the checks. The first has the modifier."""
    modifier, edge = looked_number(look, "modifier"), looked_edge(view, look)
    checks: Parts = {"checks": _checks(view, character, look, modifier, edge)}
    if not view.controls(character) or character.defeated:
        return checks
    deeds: Parts = {
        "attacks": _attacks(view, character, modifier, edge),
        "turn": _turn(view, character, modifier, edge),
    }
    parts = deeds | checks if view.fight else checks | deeds
    next(iter(parts.values())).update(leads=True, edges=view.options.advantage)
    return parts


def _dying(view: View, character: Seen) -> Document:
    hp = character.numbers()[0].hp
    return {"rounds": hp - numbers.DEAD_AT, "chance": percent(numbers.survival_chance(hp))}


class Target(NamedTuple):
    id: str
    name: str
    ally: bool
    down: str
    defense: int | None  # if the seat may know it


def _targets(view: View, character: Seen) -> list[Target]:
    """The other side first, and those still standing before the fallen."""
    fighting = view.fight.order if view.fight else () if view.solo else view.characters
    others = [
        Target(
            one.id,
            one.name,
            not one.opposes(character),
            one.health if one.down else "",
            one.derived.defense if one.derived else None,
        )
        for one in view.characters.values()
        if one.id != character.id and one.id in fighting and not (one.absent or one.defeated)
    ]
    return sorted(others, key=lambda one: (one.ally, bool(one.down)))


@per_character
def _weapons(
    character: Seen, targets: list[Target], modifier: int, ties_hit: bool, edge: Edge | None
) -> list[Document]:
    data = character.numbers()[0]

    def described(weapon: Weapon) -> Document:
        bonus = weapon.bonus.plus("situation", modifier)
        chances = {
            defense: percent(numbers.hit_chance(bonus.total, defense, ties_hit, edge))
            for defense in {one.defense for one in targets}
            if defense is not None
        }
        return {
            "id": weapon.id,
            "name": weapon.name,
            "icon": weapon.icon,
            "damage": weapon.damage_text,
            "extra": weapon.extra.terms,
            "bonus": signed(bonus.total),
            "explain": bonus.text,
            "ammunition": data.count("ammunition") if weapon.ranged else None,
            "targets": [
                {
                    "id": one.id,
                    "name": one.name,
                    "ally": one.ally,
                    "down": one.down,
                    "chance": "" if one.defense is None else chances[one.defense],
                }
                for one in targets
            ],
        }

    weapons = [described(weapon) for weapon in numbers.weapons_to_show(data, character.held)]
    return sorted(weapons, key=lambda weapon: weapon["ammunition"] == 0)


def _attacks(view: View, character: Seen, modifier: int, edge: Edge | None) -> Document:
    targets = _targets(view, character)
    critical = (
        percent(numbers.hit_chance(0, 1000, True, edge)) if view.options.critical_hits else ""
    )
    return {
        "weapons": _weapons(character, targets, modifier, view.options.ties_hit, edge),
        "alone": view.solo,
        "may_override": view.seat.is_gm,
        "critical": critical,
        "edge": edge,
        "modifier": modifier,
        "why_not": view.why_not("attack", character),
    }


@per_character
def _aid(character: Seen, modifier: int, edge: Edge | None) -> Document:
    data = character.numbers()[0]
    wisdom = numbers.check_bonus(data, "wis", character.held).total + modifier
    return {
        "potions": [{"id": i.id, "name": i.label, "left": i.quantity} for i in potions(data)],
        "help_chance": percent(numbers.check_chance(wisdom, numbers.STABILISE_TARGET, edge)),
    }


def _turn(view: View, character: Seen, modifier: int, edge: Edge | None) -> Document:
    spent = view.fight.spent.get(character.id) if view.fight else None
    down = [one for one in view.characters.values() if one.down and one.id != character.id]
    down = [] if view.solo else down
    if character.is_foe:  # a hero may spare a foe, but foes seldom tend heroes
        down = [one for one in down if one.is_foe]
    return {
        **_aid(character, modifier, edge),
        "budget": None
        if spent is None or character.down
        else {
            "major": "major" not in spent and actions_left(spent) > 0,
            "left": actions_left(spent),
        },
        "edge": edge,
        "fighting": view.fight is not None,
        "modifier": modifier,
        "fallen": [
            {"id": one.id, "name": one.name, "dying": one.health == "dying"}
            | {"ally": not one.opposes(character)}
            for one in down
            if not one.defeated
        ],
        "why_not": {
            name.replace("-", "_"): view.why_not(name, character)
            for name in ("move", "drink-potion", "give-potion", "help", "rest")
        },
    }


@per_character
def _abilities(character: Seen, modifier: int, target: int, edge: Edge | None) -> list[Document]:
    data = character.numbers()[0]
    bonuses = {
        ability: numbers.check_bonus(data, ability, character.held).plus("situation", modifier)
        for ability in ABILITIES
    }
    return [
        {
            "id": ability,
            "name": ABILITIES[ability],
            "score": data.scores[ability],
            "total": bonus.total,
            "bonus": signed(bonus.total),
            "explain": bonus.text,
            "chance": percent(numbers.check_chance(bonus.total, target, edge)),
        }
        for ability, bonus in bonuses.items()
    ]


def _checks(view: View, character: Seen, look: Look, modifier: int, edge: Edge | None) -> Document:
    data, mine = character.numbers()[0], view.controls(character)
    rivals = [one for one in view.characters.values() if one.id != character.id] if mine else []
    rivals = [] if view.solo else rivals
    opposed = view.solo and look.get("against") == "opposed"
    rival = next((one for one in rivals if one.id == look.get("against")), None)
    target = looked_number(look, "against", 10)
    their_ability = next((one for one in ABILITIES if one == look.get("their-ability")), None)

    def chance(rival: Seen, ability: Ability, bonus: int) -> str:
        if rival.data is None:
            return ""
        against = their_ability or ability
        theirs = (
            numbers.check_bonus(rival.data, against, rival.held).total,
            rival.data.scores[against],
        )
        return percent(numbers.opposed_chance(bonus, data.scores[ability], *theirs, edge))

    abilities = _abilities(character, modifier, target, edge)
    if rival:
        abilities = [{**one, "chance": chance(rival, one["id"], one["total"])} for one in abilities]
    elif opposed:
        abilities = [{**one, "chance": ""} for one in abilities]
    return {
        "abilities": abilities,
        "alone": view.solo,
        "opposed": opposed,
        "targets": list(TARGETS.items()),
        "target": target,
        "rivals": [(one.id, one.name) for one in rivals],
        "rival": rival.id if rival else None,
        "their_ability": their_ability,
        "secret": "secret" in look,
        "edge": edge,
        "modifier": modifier,
        "why_not": view.why_not("check", character) if mine else "",
    }


@per_character
def _gear(character: Seen, opened: str | None) -> Document:
    data = character.numbers()[0]
    return {
        "opened": opened,
        "free_hands": hands.free_hands(data, character.held),
        "creating": data.creation is not None,
        "items": [
            {
                "id": item.id,
                "label": item.label,
                "icon": item.icon,
                "quantity": item.quantity,
                "summary": item.does.summary,
                "equipped": item.equipped,
                "worn": bool(item.does.armor) or not item.does.hands,
                "switchable": item.does.can_be_equipped,
            }
            for item in data.items
        ],
    }


def _shop(view: View, character: Seen) -> Document:
    data = character.numbers()[0]
    closed = view.in_the_way(helpless(view, character))
    purse = {"sp": data.sp, "alone": view.solo}
    return {"goods": _GOODS, "creating": bool(data.creation), "closed": closed, **purse}


def _placement(data: Sheet, look: Look) -> Document:
    assert data.creation is not None
    placed = placed_scores(data)
    picked = next((one for one in ABILITIES if one == look.get("swap")), None)
    return {
        "kept": kept_rolls(data.creation.rolls),
        "thrown_away": min(data.creation.rolls) if len(data.creation.rolls) > 6 else None,
        "in_order": data.creation.in_order,
        "placed": placed,
        "boost": data.creation.boost,
        "picked": picked,
        "abilities": [
            {
                "id": ability,
                "name": name,
                "score": data.scores[ability],
                "mod": signed(data.mod(ability)),
                "swapped": picked and {**placed, ability: placed[picked], picked: placed[ability]},
            }
            for ability, name in ABILITIES.items()
        ],
    }
