"""How a forecast plays d20 Basic. Only the choices are here; the rules are called, not copied."""

from collections.abc import Callable
from typing import NamedTuple

from rulesets.d20_basic import health, numbers
from rulesets.d20_basic.aid import potions
from rulesets.d20_basic.numbers import Character, Weapon
from rulesets.d20_basic.sheet import Sheet
from rulesets.engine import Dice
from rulesets.engine.forecast import MAX_ROUNDS, Ending, Skirmish, Tactics, quick_roller

DESCRIPTION = (
    "Everyone is in reach and attacks a random standing enemy with the first weapon in hand. "
    "Whoever has none, or runs out of ammunition, takes up a melee weapon if they carry one. "
    "At half HP or less they drink a potion first. Nobody flees, and conditions do not count. "
    "After the fight, those still standing help the dying."
)


class Blow(NamedTuple):
    bonus: int
    damage: Callable[[Dice], int]


def _blow(weapon: Weapon) -> Blow:
    return Blow(weapon.bonus.total, quick_roller(weapon.damage))


def _melee_weapon(sheet: Sheet) -> Weapon:
    by_readiness = sorted(sheet.items, key=lambda item: not item.equipped)
    melee = [item for item in by_readiness if item.does.damage and not item.does.ranged]
    natural = sheet.fixed and sheet.fixed.damage
    if not melee or (natural and not melee[0].equipped):
        return numbers.unarmed(sheet)
    return numbers.as_weapon(sheet, melee[0])


class Fighter:
    """A character, with what cannot change during a fight worked out beforehand."""

    def __init__(self, character: Character) -> None:
        sheet = self.sheet = character.data
        first = numbers.ready_weapons(sheet)[0]
        self.minor = character.minor
        self.max_hp = sheet.max_hp
        self.defense = numbers.defense(sheet).total
        self.initiative = numbers.initiative_bonus(sheet).total
        self.wisdom = numbers.check_bonus(sheet, "wis").total
        self.shot, self.strike = _blow(first), _blow(_melee_weapon(sheet))
        self.cures = [
            quick_roller(item.does.heals or "0")
            for item in potions(sheet)
            for _ in range(min(item.quantity, MAX_ROUNDS))
        ]
        self._at_first = sheet.hp, sheet.stable, sheet.count("ammunition") if first.ranged else 0
        self.enemies: list[Fighter] = []
        self.reset()

    def reset(self) -> None:
        self.sheet.hp, self.sheet.stable, self.shots = self._at_first
        self.drunk = 0
        self.fell = self.sheet.hp <= 0

    @property
    def status(self) -> numbers.Status:
        return numbers.status(self.sheet, self.minor)

    def take_turn(self, dice: Dice, ties_hit: bool) -> None:
        sheet = self.sheet
        if sheet.hp <= 0:
            if self.status == "dying":
                health.bleed(sheet, dice.d(20))
            return
        if 2 * sheet.hp <= self.max_hp and self.drunk < len(self.cures):
            health.regain(sheet, self.cures[self.drunk](dice))
            self.drunk += 1
        blow = self.shot if self.shots > 0 else self.strike
        self.shots -= 1
        target = dice.choice(self.enemies)
        if numbers.attack_hits(dice.d(20), blow.bonus, target.defense, ties_hit):
            health.take_damage(target.sheet, blow.damage(dice))
            if target.sheet.hp <= 0:
                target.fell = True
                self.enemies.remove(target)  # the list is shared by this whole side


def _tend_the_dying(party: list[Fighter], helpers: list[Fighter], dice: Dice) -> None:
    while dying := [one for one in party if one.status == "dying"]:
        for helper in helpers:
            if dying and dice.d(20) + helper.wisdom >= numbers.STABILISE_TARGET:
                dying.pop().sheet.stable = True
        for one in dying:
            health.bleed(one.sheet, dice.d(20))


def prepare(skirmish: Skirmish) -> Callable[[Dice], Ending]:
    by_id = {one.id: Fighter(one) for one in (*skirmish.party, *skirmish.foes)}
    party, foes = ([by_id[one.id] for one in side] for side in (skirmish.party, skirmish.foes))
    ties_hit = skirmish.options.ties_hit

    def fight(dice: Dice) -> Ending:
        def rank(one: Fighter) -> tuple[int, int]:
            return numbers.initiative_rank(one.sheet, dice.d(20) + one.initiative)

        for fighter in by_id.values():
            fighter.reset()
        ours, theirs = ([one for one in side if not one.fell] for side in (party, foes))
        for side, enemies in ((party, theirs), (foes, ours)):
            for fighter in side:
                fighter.enemies = enemies
        rounds = 0
        for turns in skirmish.rounds(
            by_id, lambda: sorted(dice.shuffled(party + foes), key=rank, reverse=True)
        ):
            rounds += 1
            for fighter in turns:
                if ours and theirs:
                    fighter.take_turn(dice, ties_hit)
            if not (ours and theirs):
                break
        _tend_the_dying(party, ours, dice)
        dead = [one.status == "dead" for one in party]
        return Ending(bool(ours and not theirs), rounds, [one.fell for one in party], dead)

    return fight


TACTICS = Tactics(DESCRIPTION, prepare, deadly=True)
