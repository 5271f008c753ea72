"""What the live sheet, the comic's cover and the GM's approvals show."""

from functools import cache, lru_cache

from rulesets.engine import Document, Look, Parts, per_character, percent
from rulesets.engine.routines import deeds
from rulesets.super_clash_mini.checks import TASKS
from rulesets.super_clash_mini.creation import IDEAS, SPREADS
from rulesets.super_clash_mini.fighting import others
from rulesets.super_clash_mini.numbers import (
    Seen,
    View,
    power_price,
    price_of_proposing,
    xp_to_spend,
)
from rulesets.super_clash_mini.owing import rolling_sheet
from rulesets.super_clash_mini.picks import as_parameters, bonus_dice, picked_pool, stat_panel
from rulesets.super_clash_mini.pools import (
    Kit,
    Pool,
    chance_of,
    damage_of,
    largest_pool,
    opposed_chance,
)
from rulesets.super_clash_mini.printing import FOES, chances
from rulesets.super_clash_mini.sheet import STATS, Sheet


def sheet(view: View, character: Seen, look: Look) -> Parts:
    data, mine = character.numbers()[0], view.controls(character)
    rolls = mine and not character.down
    pool = picked_pool(rolling_sheet(view, character), Kit(character.held), look)
    stats = [stat_panel(data, stat) for stat in STATS]
    parts: Parts = {"pool": {"stats": stats, "powers": data.powers, "given": data.advantage}}
    if character.down:
        parts["pool"]["out"] = True
    if rolls:
        parts["pool"] |= {"stat": pool.stat, "sides": pool.sides, "explain": pool.text}
        parts["pool"] |= bonus_dice(data, pool)
        parts |= _rolls(view, character, pool, look)
    if data.proposed:
        parts["waiting"] = {"gm": view.seat.is_gm, "mine": mine, "asked": _asked(character)}
    if mine:
        hurt = any(map(data.lost, STATS))
        parts["damage"] = {"stats": stats, "rest": hurt and not view.why_not("rest", character)}
    if not character.npc:
        parts["growth"] = _growth(view, character, data) if mine else {"xp": data.xp}
    if view.seat.is_gm:
        numbers = data.model_dump(include={*STATS, "xp", "powers"})
        parts["edit"] = {**numbers, "npc": character.npc, "no_powers": {"powers": []}}
    return {name: {"id": character.id, **context} for name, context in parts.items()}


_CHECK, _DEFENSE = range(2)


@per_character
def _resisting(rival: Seen, sheet: Sheet) -> list[tuple[int, ...]]:
    """The dice that a rival sets against a check, and against an attack."""
    kits = Kit(rival.held), Kit(rival.held, "defense")
    return [largest_pool(sheet, kit).sides for kit in kits]


@lru_cache(maxsize=1024)
def _percent(acting: tuple[int, ...], resisting: tuple[int, ...]) -> str:
    return percent(opposed_chance(acting, resisting))


def _rolls(view: View, character: Seen, pool: Pool, look: Look) -> Parts:
    """In a fight the turn comes first, and outside one the tasks do."""
    fighting = view.fight.order if view.fight else view.characters
    attack = pool.meant_for("attack")

    def chance(ours: Pool, rival: Seen, roll: int) -> str | None:
        if rival.data is None:
            return None
        return _percent(ours.sides, _resisting(rival, rolling_sheet(view, rival))[roll])

    standing = sorted(others(view, character), key=lambda one: not one.opposes(character))
    rivals = [
        {
            "id": one.id,
            "name": one.name,
            "ally": not one.opposes(character),
            "fighting": one.id in fighting,
            "advantage": bool(one.data and one.data.advantage),
            "chance": chance(pool, one, _CHECK),
        }
        for one in standing
    ]
    damage = damage_of(character.held)
    parameters = as_parameters(pool)
    turn = {
        "pool": parameters,
        "rivals": [
            {**shown, "chance": chance(attack, one, _DEFENSE)}
            for shown, one in zip(rivals, standing, strict=True)
            if shown["fighting"]
        ],
        "helped": attack.text if attack.text != pool.text else "",
        "damage": damage.text if len(damage.parts) > 1 else "",
        "fighting": view.fight is not None,
        "why_not": view.why_not("attack", character),
        "acted": bool(view.fight and deeds(view.fight.spent.get(character.id, ()))),
    }
    tasks = {
        "secret": "secret" in look,
        "pool": parameters,
        "rivals": rivals,
        "chances": [percent(chance_of(pool.sides, needed)) for needed in TASKS],
        "why_not": view.why_not("check", character),
    }
    turn["alone"] = view.solo
    if not (rivals or view.solo):
        return {"tasks": tasks}
    return {"turn": turn, "tasks": tasks} if view.fight else {"tasks": tasks, "turn": turn}


def _asked(character: Seen) -> list[Document]:
    data = character.numbers()[0]
    return [
        {
            "id": character.id,
            "hero": character.name,
            "name": name,
            "price": 0 if character.npc else power_price(len(data.powers) + earlier),
        }
        for earlier, name in enumerate(data.proposed)
    ]


def _growth(view: View, character: Seen, data: Sheet) -> Document:
    raises = [
        {"id": stat, "name": stat.title(), "price": data.full(stat), "to": data.full(stat) + 1}
        for stat in STATS
    ]
    why_no_power = view.why_not("propose-power", character)
    return {
        "xp": data.xp,
        "spare": xp_to_spend(data),
        "raises": raises,
        "power_price": price_of_proposing(data),
        "why_no_power": why_no_power,
        "can_buy": not why_no_power or not view.why_not("raise-stat", character),
    }


def _has_to_act(view: View) -> bool:
    fight = view.fight
    if fight is None or fight.active is None or view.seat.is_gm:
        return False
    return view.controls(view.characters[fight.active]) and not deeds(fight.spent[fight.active])


def board(view: View, look: Look) -> Parts:
    """In a fight the cover gives way, and so does the panel while a player has to act."""
    comic, gm = view.state, view.seat.is_gm
    parts: Parts = {}
    if view.fight is None:
        cover = {"issue": comic.issue, "title": comic.title}
        parts["cover"] = {
            **cover,
            "gm": gm,
            "has_heroes": gm and bool(view.party) and not view.solo,
        }
    if gm and (asked := [a for one in view.characters.values() for a in _asked(one)]):
        parts["approvals"] = {"asked": asked}
    if (panel := comic.panel) and not _has_to_act(view):
        ours, theirs = panel.successes
        # A part with a new name is a new element, which bursts onto the page.
        parts[f"panel:{ours}-{theirs}"] = {"panel": panel, "won": ours >= theirs}
    return parts


@cache
def reference() -> Document:
    return {
        "spreads": list(SPREADS.items()),
        "ideas": list(IDEAS["powers"]),
        "chances": chances(),
        "rogues": FOES,
    }
