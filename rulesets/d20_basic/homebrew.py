"""Things in d20 Basic's terms: how one is rolled, what it costs, and its odds."""

from rulesets.d20_basic import budget, fighting, gear, hands, health, numbers
from rulesets.d20_basic.checks import roll_d20
from rulesets.d20_basic.edges import chance_of
from rulesets.d20_basic.growth import settle_max_hp
from rulesets.d20_basic.numbers import SAVE_TARGET, Character, Play, Seen, View, status_of
from rulesets.d20_basic.sheet import ABILITIES
from rulesets.engine import Reason, Stat, add_up, against_rules, read_data, signed, turns
from rulesets.engine.things import Odds, Pack, Steps, Thing, ThingRules, Using, Verdict, bonuses

TOGETHER = "together "  # in a turn's `spent`, before the id of an attack that goes with others


def _save_target(using: Using) -> int:
    """With no attack to roll, what favours the user makes the save harder."""
    use = using.use
    usual = SAVE_TARGET if use.difficulty is None else use.difficulty
    return usual + (0 if use.attack else using.modifier)


def _attack(play: Play, using: Using, target: Character) -> Verdict:
    actor = using.actor
    if status_of(target) == "dead":
        play.check(against_rules(f"{target.name} is already dead."), target)
    if using.use.attack == "shot" and not fighting.spend_ammunition(actor.data):
        play.check(against_rules(f"{actor.name} has no ammunition."), actor)
    bonus = numbers.thing_attack_bonus(actor.data, actor.held, using.thing)
    bonus = bonus.plus("situation", using.modifier)
    return fighting.roll_attack(play, actor, target, using.thing.name, bonus, using.edge)


def _save(play: Play, using: Using, target: Character) -> Verdict:
    if status_of(target) != "ok":
        return Verdict(False, detail="The unconscious cannot save.")
    bonus = numbers.save_bonus(target.data, using.use.save, target.held)
    roll = roll_d20(play, target, f"{RULES.saves[using.use.save]} save", bonus)
    situation = using.modifier and not using.use.attack
    detail = f"The situation makes it {_save_target(using)}." if situation else ""
    return Verdict(roll.total >= _save_target(using), [roll], detail)


def _heal(play: Play, target: Character, amount: int) -> None:
    if status_of(target) == "dead":
        play.check(against_rules("The dead cannot be healed."), target)
    health.mend(play, target, amount)


def _odds(view: View, using: Using, target: Seen) -> list[Odds]:
    use, actor, odds = using.use, using.actor, []
    if target.data is None or target.derived is None:
        return []
    if use.attack:
        bonus = numbers.thing_attack_bonus(actor.data, actor.held, using.thing).total
        ties_hit, defense = view.options.ties_hit, target.derived.defense
        hits = numbers.hit_chance(bonus + using.modifier, defense, ties_hit, using.edge)
        odds.append(Odds("each attack hits" if use.times > 1 else "it hits", hits))
    if use.save in ABILITIES:
        need = _save_target(using) - numbers.save_bonus(target.data, use.save, target.held).total
        odds.append(Odds("the save fails", chance_of(lambda face: target.down or face < need)))
    return odds


def _button(view: View, using: Using) -> list[Stat]:
    use, actor, stats = using.use, using.actor, []
    if use.attack:
        bonus = numbers.thing_attack_bonus(actor.data, actor.held, using.thing)
        bonus = bonus.plus("situation", using.modifier)
        stats.append(Stat("to hit", signed(bonus.total), bonus.text))
    if use.save:
        stats.append(Stat("save", f"{use.save.upper()} {_save_target(using)}"))
    if use.damage:
        extra = add_up(bonuses(actor.held, "damage", using=using.thing) if use.attack else [])
        why = use.damage + extra.terms if extra.parts else ""
        stats.append(Stat("", numbers.with_extra(use.damage, extra), why))
    if use.healing:
        stats.append(Stat("", f"heals {use.healing}"))
    return stats


def _goes_with_earlier(spent: list[str], using: Using) -> bool:
    earlier = [one for one in spent if one.startswith(TOGETHER)]
    return using.use.together and bool(earlier) and TOGETHER + using.thing.id not in earlier


def _cannot_use(view: View, using: Using) -> Reason:
    actor = using.actor
    if view.fight and _goes_with_earlier(view.fight.spent.get(actor.id, []), using):
        return budget.unconscious(view, actor)
    return (budget.no_minor_action if using.use.quick else budget.no_major_action)(view, actor)


def _pay(play: Play, using: Using) -> None:
    turn = play.game.fight.turn_of(using.actor.id) if play.game.fight else None
    if not (turn and _goes_with_earlier(turn.spent, using)):
        turns.spend(play, using.actor, "minor" if using.use.quick else "major")
    if using.use.together:
        turns.spend(play, using.actor, TOGETHER + using.thing.id)


def _on_switch(play: Play, character: Character, thing: Thing) -> None:
    if thing.slot == "armor" and gear.in_fight(play, character):
        play.check(against_rules(gear.NO_TIME), character)
    turns.spend(play, character, "minor")
    if not thing.equipped:
        hands.make_room(character.data, character.things, thing)


def settle(play: Play, character: Character) -> None:
    """An edit or a file may leave too much in hand. It is the things that give way."""
    if character.things:
        fitted: list[Thing] = []
        for thing in [one for one in character.things if one.slot and one.equipped]:
            thing.equipped = hands.fits(character.data, fitted, thing)
            fitted.append(thing)
    settle_max_hp(play, character)


def _spells_and_wonders() -> list[Thing]:
    pack = read_data(__file__, "spells_and_wonders.toml")
    spells = [Thing(kind="ability", **spell) for spell in pack["spell"]]
    return [*spells, *(Thing(**wonder) for wonder in pack["wonder"])]


RULES: ThingRules = ThingRules(
    numbers={
        "attack": "to hit",
        "damage": "damage",
        "defense": "Defense",
        "max_hp": "maximum HP",
        "initiative": "initiative",
        "saves": "saves",
        "checks": "checks",
        **{ability: f"{name} checks and saves" for ability, name in ABILITIES.items()},
        "morale": "morale",
    },
    attacks={
        "melee": "Melee attack (STR)",
        "finesse": "Melee attack (STR or DEX)",
        "ranged": "Ranged attack (DEX)",
        "shot": "Shot that spends ammunition (DEX)",
        "int": "Spell attack (INT)",
        "wis": "Spell attack (WIS)",
        "cha": "Spell attack (CHA)",
    },
    saves={str(ability): name for ability, name in ABILITIES.items()},
    difficulty=SAVE_TARGET,
    damage="dice",
    healing="dice",
    slots={
        "one-hand": "One hand",
        "two-hands": "Two hands",
        "shield": "Held as a shield",
        "armor": "Worn as armor",
    },
    currency="sp",
    packs=[Pack("spells-and-wonders", "A dozen spells and a dozen wonders", _spells_and_wonders)],
    resolve=Steps(attack=_attack, save=_save, harm=health.wound, heal=_heal),
    cannot_use=_cannot_use,
    pay=_pay,
    odds=_odds,
    button=_button,
    has_edge=lambda options: options.advantage,
    fits=lambda character, thing: hands.fits(character.data, character.things, thing),
    on_switch=_on_switch,
    cannot_handle=budget.helpless,
    cannot_switch=budget.no_minor_action,
    settle=settle,
)
