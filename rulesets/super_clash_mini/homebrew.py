"""Things in the comic's terms: a bonus is more d6, and an attack is an opposed check."""

from collections import Counter
from typing import cast

from rulesets.engine import Reason, Roll, Stat, things, turns
from rulesets.engine.routines import may_follow, turn_mark, victims
from rulesets.engine.things import Odds, ThingRules, Using
from rulesets.super_clash_mini import pools
from rulesets.super_clash_mini.checks import cannot_act, roll_pool
from rulesets.super_clash_mini.clashes import clash
from rulesets.super_clash_mini.effects import USUAL_DIFFICULTY, Impact, land, needed
from rulesets.super_clash_mini.fighting import cannot_take_turn
from rulesets.super_clash_mini.health import pay_what_is_owed
from rulesets.super_clash_mini.numbers import Character, Play, Seen, View
from rulesets.super_clash_mini.owing import rolling_sheet
from rulesets.super_clash_mini.pools import LARGEST_MODIFIER, Kit, Pool
from rulesets.super_clash_mini.sheet import STATS, Sheet, StatName

_STATS: dict[str, str] = {stat: stat.title() for stat in STATS}


def _cannot_use(view: View, using: Using) -> Reason:
    spent = view.fight.spent.get(using.actor.id) if view.fight else None
    return (cannot_act if may_follow(using.thing, spent) else cannot_take_turn)(view, using.actor)


def _pay(play: Play, using: Using) -> None:
    turns.spend(play, using.actor, turn_mark(using.thing, "attack"))


def _attack_pool(sheet: Sheet, using: Using) -> Pool:
    modifier = max(-LARGEST_MODIFIER, min(LARGEST_MODIFIER, using.modifier))
    return pools.pool_with(sheet, using.actor.held, using.thing)._replace(modifier=modifier)


def _resolve(play: Play, using: Using, targets: list[Character]) -> None:
    actor, thing, use = using.actor, using.thing, using.use
    pay_what_is_owed(play, actor)
    if not use.attack:
        things.announce(play, using, targets)
        for target in targets:
            land(play, target, Impact(damage=int(use.damage or 0), use=use))
        return
    impact = Impact(damage=pools.damage_of(actor.held, thing).total, use=use)
    for at, target in enumerate(victims(use, targets)):
        if at < len(targets) or not target.data.knocked_out:
            pool = _attack_pool(actor.data, using)
            clash(play, actor, target, pool, impact, f" with {thing.name}")


def _unaimed(play: Play, using: Using) -> list[Roll]:
    actor = using.actor
    pay_what_is_owed(play, actor)
    if not using.use.attack:
        return []
    damage = max(0, pools.damage_of(actor.held, using.thing).total)
    return [roll_pool(play, actor, _attack_pool(actor.data, using), f"Attack, for {damage} damage")]


def _odds(view: View, using: Using, target: Seen) -> list[Odds]:
    """An attack's chance is against the defender's largest pool."""
    if target.data is None:
        return []
    use, sheet, known = using.use, rolling_sheet(view, target), []
    if use.attack:
        ours = _attack_pool(rolling_sheet(view, using.actor), using)
        theirs = pools.largest_pool(sheet, Kit(target.held, "defense"))
        known.append(Odds("it hits", pools.opposed_chance(ours.sides, theirs.sides)))
    if use.save:
        pool = pools.pool_of(sheet, cast(StatName, use.save), kit=Kit(target.held))
        if use.attack:
            pool = pool._replace(advantage=False)  # the defense has spent it
        known.append(Odds("the save fails", 1 - pools.chance_of(pool.sides, needed(use))))
    return known


def _button(view: View, using: Using) -> list[Stat]:
    use, stats = using.use, []
    if use.attack:
        pool = _attack_pool(rolling_sheet(view, using.actor), using)
        dice = " + ".join(f"{count}d{sides}" for sides, count in Counter(pool.sides).items())
        stats.append(Stat("to hit", dice or "no dice", pool.text))
        if (damage := pools.damage_of(using.actor.held, using.thing)).parts:
            why = damage.text if len(damage.parts) > 1 else ""
            stats.append(Stat("damage", str(max(0, damage.total)), why))
    elif use.damage:
        stats.append(Stat("damage", use.damage))
    return [*stats, Stat("healing", use.healing)] if use.healing else stats


RULES = ThingRules(
    numbers={
        **{stat: f"{name} dice" for stat, name in _STATS.items()},
        "attack": "Attack dice",
        "defense": "Defense dice",
        "damage": "Damage",
        "morale": "Morale",
    },
    attacks={stat: f"{name} attack" for stat, name in _STATS.items()},
    saves=_STATS,
    difficulty=USUAL_DIFFICULTY,
    damage="number",
    healing="number",
    resolve=_resolve,
    unaimed=_unaimed,
    cannot_use=_cannot_use,
    pay=_pay,
    odds=_odds,
    button=_button,
)
