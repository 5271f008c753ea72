"""Things in the adventure game's terms: a bonus lowers a number, and damage is a hit that waits."""

from fractions import Fraction
from typing import cast

from rulesets.d20_adventure import health, hits, magic, numbers
from rulesets.d20_adventure.checks import attempt
from rulesets.d20_adventure.fighting import ACTED, Blow, cannot_act, strike, strike_nobody, wounding
from rulesets.d20_adventure.numbers import Character, Play, Seen, View
from rulesets.d20_adventure.sheet import LARGEST, ROLLS, RollName
from rulesets.d20_adventure.weapons import SIDES, CategoryName
from rulesets.engine import Reason, Roll, Stat, Sum, add_up, signed, things, turns
from rulesets.engine.routines import may_follow, turn_mark, victims
from rulesets.engine.things import Odds, ThingRules, Using

_ROLLS: dict[str, str] = {roll: roll.title() for roll in ROLLS}


def _cannot_use(view: View, using: Using) -> Reason:
    spent = view.fight.spent.get(using.actor.id) if view.fight else None
    return None if may_follow(using.thing, spent) else cannot_act(view, using.actor)


def _pay(play: Play, using: Using) -> None:
    turns.spend(play, using.actor, turn_mark(using.thing, ACTED))


def _attack_number(using: Using, target: Character | Seen | None) -> Sum:
    actor, roll = using.actor, cast(RollName, using.use.attack)
    challenge = numbers.challenge_between(actor, target)
    return numbers.number_for(
        actor, roll, using.modifier, challenge, purpose="attack", using=using.thing
    )


def _save_number(using: Using, target: Character | Seen) -> Sum:
    challenge = numbers.challenge_between(target, using.actor)
    return numbers.number_for(target, cast(RollName, using.use.save), 0, challenge, purpose="saves")


def _never_misses(using: Using) -> bool:
    return using.use.attack == "fighting" and numbers.hits_automatically(using.actor)


def _resolve(play: Play, using: Using, targets: list[Character]) -> None:
    actor, thing, use = using.actor, using.thing, using.use
    if not use.attack:
        healing = play.roll(actor, use.healing, "Healing") if use.healing else None
        things.announce(play, using, targets, *filter(None, [healing]))
        for target in targets:
            _land(play, using, target, None, healing.total if healing else None)
        return
    roll = cast(RollName, use.attack)
    for target in victims(use, targets):
        blow = strike(play, actor, target, thing.name, using.modifier, using.edge, roll, thing)
        if blow == "bungle" and not actor.npc:
            magic.ask_for_mishap(play, actor, thing.name)
        elif blow in ("hit", "critical"):
            healed = play.roll(actor, use.healing, "Healing").total if use.healing else None
            _land(play, using, target, blow, healed)


def _unaimed(play: Play, using: Using) -> list[Roll]:
    actor, category = using.actor, cast(CategoryName | None, using.use.damage or None)
    if using.use.attack:
        roll = cast(RollName, using.use.attack)
        return strike_nobody(play, actor, category, using.modifier, using.edge, roll, using.thing)
    return [play.roll(actor, f"d{SIDES[category]}", "Damage")] if category else []


def _saves(play: Play, using: Using, target: Character) -> bool:
    """It names neither the thing nor its user, who may be hidden."""
    tried = attempt(play, target, "Save", _save_number(using, target))
    play.say(
        "save",
        f"{target.name} {'saves' if tried.success else 'fails to save'}.",
        about=[target],
        rolls=[tried.roll],
        detail=tried.detail,
        gm_detail=not using.actor.numbers_are_open,
        tone="good" if tried.success == target.with_party else "bad",
        data={"success": tried.success},
    )
    return tried.success


def _land(
    play: Play, using: Using, target: Character, blow: Blow | None, healing: int | None
) -> None:
    actor, thing, use = using.actor, using.thing, using.use
    saved = bool(use.save) and _saves(play, using, target)
    if use.damage and not (saved and use.on_save == "none"):
        category = cast(CategoryName, use.damage)
        if blow:
            hit = wounding(play, actor, target, thing.name, category, blow, thing)
        else:
            hit = hits.land(play, actor, target, thing.name, category)
        hit.halved = saved
        if use.condition and not saved:
            is_new = all(one.name != use.condition.name for one in target.conditions)
            hit.condition = use.condition.name if is_new else ""
    if not saved:
        if healing is not None:
            health.restore(play, target, max(0, healing))
        things.leave_condition(play, using, target)


def _odds(view: View, using: Using, target: Seen) -> list[Odds]:
    use, known = using.use, []
    if use.attack and _never_misses(using):
        known.append(Odds("it hits", Fraction(1)))
    elif use.attack and (target.data or using.actor.npc or target.with_party):
        number = _attack_number(using, target).total
        known.append(Odds("it hits", numbers.hit_chance(number, view.options, using.edge)))
    if use.save and target.data:
        known.append(Odds("the save fails", 1 - numbers.chance(_save_number(using, target).total)))
    return known


def _button(view: View, using: Using) -> list[Stat]:
    use, stats = using.use, []
    if use.attack and _never_misses(using):
        stats.append(Stat("", "always hits"))
    elif use.attack:
        number = _attack_number(using, None)
        stats.append(Stat("to hit", f"{number.total}+", number.text))
    if use.damage in SIDES:
        die = f"d{SIDES[use.damage]}"
        extra = add_up(things.bonuses(using.actor.held, "damage", using=using.thing))
        if use.attack and extra.total:
            stats.append(Stat("damage", f"{die}{signed(extra.total)}", f"{die}{extra.terms}"))
        else:
            stats.append(Stat("damage", die))
    return [*stats, Stat("healing", use.healing)] if use.healing else stats


def settle_hp(play: Play, character: Character) -> None:
    """The stored maximum includes what things and the house rule add."""
    sheet, house = character.data, 0 if character.npc else play.game.options.bonus_hp
    wanted = house + add_up(things.bonuses(character.held, "max_hp")).total
    if wanted != sheet.added_hp:
        own = sheet.max_hp - sheet.added_hp
        most = min(LARGEST, max(1, own + wanted))
        sheet.max_hp, sheet.hp = most, health.hp_after_new_maximum(sheet, most)
        sheet.added_hp = most - own


RULES = ThingRules(
    numbers={
        **_ROLLS,
        "attack": "Attack",
        "damage": "Damage",
        "saves": "Saves",
        "max_hp": "Maximum HP",
        "morale": "Morale",
    },
    attacks={roll: f"{name} roll" for roll, name in _ROLLS.items()},
    saves=_ROLLS,
    damage={category: f"d{sides}" for category, sides in SIDES.items()},
    healing="dice",
    own_gear=True,
    resolve=_resolve,
    unaimed=_unaimed,
    cannot_use=_cannot_use,
    pay=_pay,
    odds=_odds,
    button=_button,
    has_edge=lambda options: options.advantage,
    settle=settle_hp,
)
