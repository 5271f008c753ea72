"""How a forecast plays Super Clash Mini. Only the choices are here; the rules are called."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from rulesets.engine import Dice, morale
from rulesets.engine.forecast import Ending, Skirmish, Tactics
from rulesets.engine.routines import routines, unplayed
from rulesets.engine.things import Thing, Use
from rulesets.super_clash_mini import pools
from rulesets.super_clash_mini.numbers import Character
from rulesets.super_clash_mini.pools import Kit
from rulesets.super_clash_mini.sheet import STATS, Options, Sheet

DESCRIPTION = (
    "Everyone attacks a random standing enemy, and attacks and defends with their largest pool, "
    "with a power if they have one, or attacks with a thing if that does more. Damage hits the "
    "best stat, sparing Force in a tie; a minor NPC loses Force first. Nobody moves or gives an "
    "advantage, and only the house rule of morale makes a foe flee."
)
Sides: TypeAlias = tuple[int, ...]
Swing: TypeAlias = tuple[Sides, int]  # with its damage
_AVERAGE_DEFENSE = (6, 6, 8)


def _best_attacks(sheet: Sheet, held: Sequence[Thing]) -> list[Swing]:
    """Without the die of an advantage, which lasts for one roll."""
    usual = pools.largest_pool(sheet, Kit(held, "attack"))._replace(advantage=False)
    ways = [[(usual.sides, pools.damage_of(held).total)]]
    for things in routines(held):
        swings = [
            (pool._replace(advantage=False).sides, pools.damage_of(held, thing).total)
            for thing in things
            for pool in [pools.pool_with(sheet, held, thing)] * (thing.use or Use()).times
        ]
        ways.append(swings)
    return max(
        ways,
        key=lambda way: sum(pools.opposed_chance(dice, _AVERAGE_DEFENSE) * n for dice, n in way),
    )


def left_out(character: Character) -> list[str]:
    played = [thing for things in routines(character.held) for thing in things]
    return unplayed(character.held, played)


class Fighter:
    def __init__(self, character: Character, options: Options) -> None:
        sheet = self.sheet = character.data
        self.minor, self.held, self.options = character.minor, character.held, options
        self.nerve = morale.nerve(self.held).total
        self._at_first = {stat: sheet.lost(stat) for stat in STATS}, sheet.advantage
        self._by_damage: dict[tuple[int, int, int], tuple[list[Swing], Sides]] = {}
        self.enemies: list[Fighter] = []
        self.reset()

    def reset(self) -> None:
        damage, self.advantage = self._at_first
        for stat, lost in damage.items():
            setattr(self.sheet.damage, stat, lost)
        self._take_stock()

    def _take_stock(self) -> None:
        sheet, damage = self.sheet, self.sheet.damage
        if (key := (damage.force, damage.grace, damage.brain)) not in self._by_damage:
            guard = pools.largest_pool(sheet, Kit(self.held, "defense"))._replace(advantage=False)
            self._by_damage[key] = _best_attacks(sheet, self.held), guard.sides
        self.swings, self.defense = self._by_damage[key]
        self.out = sheet.knocked_out

    def roll(self, pool: Sides, dice: Dice) -> int:
        if self.advantage:
            pool, self.advantage = (*pool, pools.BONUS_DIE), False
        return sum([dice.d(sides) >= pools.SUCCESS for sides in pool])

    def attack(self, dice: Dice) -> None:
        target = dice.choice(self.enemies)
        for pool, damage in self.swings:
            ours, theirs = self.roll(pool, dice), target.roll(target.defense, dice)
            if self.options.is_fumble(ours, theirs):
                target.advantage = True
            elif damage > 0 and pools.acting_side_wins(ours, theirs):
                target.suffer(damage + self.options.is_critical(ours, theirs))
                if target.out:
                    self.enemies.remove(target)  # the list is shared by this whole side
                    return

    def suffer(self, damage: int) -> None:
        while damage and not self.sheet.knocked_out:
            pools.take_damage(self.sheet, pools.stat_to_lose(self.sheet, self.minor))
            damage -= 1
        self._take_stock()


def prepare(skirmish: Skirmish) -> Callable[[Dice], Ending]:
    options = skirmish.options
    by_id = {one.id: Fighter(one, options) for one in (*skirmish.party, *skirmish.foes)}
    party, foes = ([by_id[one.id] for one in side] for side in (skirmish.party, skirmish.foes))

    def drawn_anew(dice: Dice) -> list[Fighter]:
        if options.initiative_by_side:
            return party + foes if dice.d(6) >= dice.d(6) else foes + party
        return dice.shuffled(party + foes)

    def fight(dice: Dice) -> Ending:
        for fighter in by_id.values():
            fighter.reset()
        ours, theirs = ([one for one in side if not one.out] for side in (party, foes))
        for side, enemies in ((party, theirs), (foes, ours)):
            for fighter in side:
                fighter.enemies = enemies
        rounds, steady = 0, options.morale and not skirmish.shaken
        for turns in skirmish.rounds(by_id, lambda: drawn_anew(dice)):
            redrawn = rounds and options.redraw_order
            rounds += 1
            for fighter in drawn_anew(dice) if redrawn else turns:
                if ours and theirs and not fighter.out:
                    fighter.attack(dice)
                    if steady and morale.wavers(len(theirs), len(foes), foes[0].sheet.halved):
                        steady = False
                        for foe in theirs:
                            foe.out = dice.d(6) + dice.d(6) > foe.nerve
                        theirs[:] = [one for one in theirs if not one.out]
            if not (ours and theirs):
                break
        return Ending(bool(ours and not theirs), rounds, [one.out for one in party])

    return fight


TACTICS = Tactics(DESCRIPTION, prepare, left_out=left_out)
