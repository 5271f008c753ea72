"""How a forecast plays Super Clash Mini. Only the choices are here; the rules are called."""

from collections.abc import Callable

from rulesets.engine import Dice
from rulesets.engine.forecast import Ending, Skirmish, Tactics
from rulesets.super_clash_mini import pools
from rulesets.super_clash_mini.numbers import Character
from rulesets.super_clash_mini.sheet import STATS

DESCRIPTION = (
    "Everyone attacks a random standing enemy, and attacks and defends with their largest pool, "
    "with a power if they have one. Damage hits the best stat, sparing Force in a tie; a minor "
    "NPC loses Force first. Nobody moves, flees or gives an advantage."
)


class Fighter:
    def __init__(self, character: Character) -> None:
        sheet = self.sheet = character.data
        self.minor = character.minor
        self._at_first = {stat: sheet.lost(stat) for stat in STATS}, sheet.advantage
        self.enemies: list[Fighter] = []
        self.reset()

    def reset(self) -> None:
        damage, self.sheet.advantage = self._at_first
        for stat, lost in damage.items():
            setattr(self.sheet.damage, stat, lost)
        self._take_stock()

    def _take_stock(self) -> None:
        self.pool = pools.largest_pool(self.sheet).sides
        self.out = self.sheet.knocked_out

    def roll(self, dice: Dice) -> int:
        successes = sum([dice.d(sides) >= pools.SUCCESS for sides in self.pool])
        if self.sheet.advantage:
            self.sheet.advantage = False
            self._take_stock()
        return successes

    def attack(self, dice: Dice) -> None:
        target = dice.choice(self.enemies)
        if pools.acting_side_wins(self.roll(dice), target.roll(dice)):
            pools.take_damage(target.sheet, pools.stat_to_lose(target.sheet, target.minor))
            target._take_stock()
            if target.out:
                self.enemies.remove(target)  # the list is shared by this whole side


def prepare(skirmish: Skirmish) -> Callable[[Dice], Ending]:
    by_id = {one.id: Fighter(one) for one in (*skirmish.party, *skirmish.foes)}
    party, foes = ([by_id[one.id] for one in side] for side in (skirmish.party, skirmish.foes))

    def fight(dice: Dice) -> Ending:
        for fighter in by_id.values():
            fighter.reset()
        ours, theirs = ([one for one in side if not one.out] for side in (party, foes))
        for side, enemies in ((party, theirs), (foes, ours)):
            for fighter in side:
                fighter.enemies = enemies
        rounds = 0
        for turns in skirmish.rounds(by_id, lambda: dice.shuffled(party + foes)):
            redrawn = rounds and skirmish.options.redraw_order
            rounds += 1
            for fighter in dice.shuffled(turns) if redrawn else turns:
                if ours and theirs and not fighter.out:
                    fighter.attack(dice)
            if not (ours and theirs):
                break
        return Ending(bool(ours and not theirs), rounds, [one.out for one in party])

    return fight


TACTICS = Tactics(DESCRIPTION, prepare)
