"""How a forecast plays d20 Basic. Only the choices are here; the rules are called, not copied."""

from collections.abc import Callable, Sequence

from rulesets.d20_basic import blows, health, numbers
from rulesets.d20_basic.aid import potions
from rulesets.d20_basic.edges import OFF_BALANCE
from rulesets.d20_basic.numbers import Character
from rulesets.d20_basic.sheet import Options
from rulesets.engine import Dice, morale
from rulesets.engine.forecast import MAX_ROUNDS, Ending, Skirmish, Tactics, quick_roller
from rulesets.engine.things import after_save

DESCRIPTION = (
    "Everyone is in reach and attacks a random standing enemy with the first weapon in hand, or "
    "with a thing that hits harder, while its uses last. "
    "Whoever has none, or runs out of ammunition, takes up a melee weapon if they carry one. "
    "At half HP or less they drink a potion first. Nobody flees unless morale is in play, and "
    "conditions count only for their bonuses. "
    "After the fight, those still standing help the dying."
)


class Fighter:
    """A character, with what cannot change during a fight worked out beforehand."""

    def __init__(self, character: Character, options: Options, their_defense: int) -> None:
        sheet = self.sheet = character.data
        held = self.held = blows.counted_things(character)
        self.options = options
        self.minor = character.minor
        self.max_hp = sheet.max_hp
        self.defense = numbers.defense(sheet, held).total
        self.initiative = numbers.initiative_bonus(sheet, held).total
        self.wisdom = numbers.check_bonus(sheet, "wis", held).total
        self.nerve = morale.nerve(held).total
        *self.better, self.usual = blows.plans(character, their_defense)
        self.cures = [
            quick_roller(item.does.heals or "0")
            for item in potions(sheet)
            for _ in range(min(item.quantity, MAX_ROUNDS))
        ]
        self._at_first = sheet.hp, sheet.stable, sheet.count("ammunition")
        self._uses = {one.id: one.left or 0 for one in held if one.uses}
        self.enemies: list[Fighter] = []
        self.reset()

    def reset(self) -> None:
        self.sheet.hp, self.sheet.stable, self.shots = self._at_first
        self.uses = dict(self._uses)
        self.drunk = self.stumble = 0
        self.fell, self.fled = self.sheet.hp <= 0, False

    @property
    def status(self) -> numbers.Status:
        return numbers.status(self.sheet, self.minor)

    def take_turn(self, dice: Dice) -> None:
        sheet, self.stumble = self.sheet, 0
        if sheet.hp <= 0 or self.fled:
            if self.status == "dying":
                health.bleed(sheet, dice.d(20))
            return
        if 2 * sheet.hp <= self.max_hp and self.drunk < len(self.cures):
            health.regain(sheet, self.cures[self.drunk](dice))
            self.drunk += 1
        for blow in self._plan() if self.better else self.usual:
            if not self.enemies:
                return
            self.shots -= blow.shot
            if blow.limit:
                self.uses[blow.limit] -= 1
            self._strike(blow, dice.choice(self.enemies), dice)

    def _plan(self) -> blows.Plan:
        for plan in self.better:
            charged = all(self.uses[blow.limit] for blow in plan if blow.limit)
            if charged and sum(blow.shot for blow in plan) <= self.shots:
                return plan
        return self.usual

    def _strike(self, blow: blows.Blow, target: "Fighter", dice: Dice) -> None:
        face, options = dice.d(20), self.options
        if not numbers.attack_hits(
            face, blow.bonus, target.defense + target.stumble, options.ties_hit
        ):
            if face == 1 and options.fumbles:
                self.stumble = OFF_BALANCE.bonuses["defense"]
            return
        amount = blow.roll(dice) + blow.extra
        if face == 20 and options.critical_hits:
            amount += max(0, blow.roll(dice))
        if blow.save:
            bonus = numbers.save_bonus(target.sheet, blow.save.save, target.held).total
            if dice.d(20) + bonus >= blow.save_target:
                amount = after_save(blow.save, amount)
        health.take_damage(target.sheet, amount)
        if target.sheet.hp <= 0:
            target.fell = True
            self.enemies.remove(target)  # the list is shared by this whole side


def _roll_morale(standing: list[Fighter], foes: list[Fighter], dice: Dice) -> bool:
    """Whether the time for it had come."""
    if not morale.wavers(len(standing), len(foes), 2 * foes[0].sheet.hp <= foes[0].max_hp):
        return False
    for foe in [one for one in standing if dice.d(6) + dice.d(6) > one.nerve]:
        foe.fled = True
        standing.remove(foe)
    return True


def _usual_defense(side: Sequence[Character]) -> int:
    return sum(numbers.defense(one.data, one.held).total for one in side) // max(1, len(side))


def _tend_the_dying(party: list[Fighter], helpers: list[Fighter], dice: Dice) -> None:
    while dying := [one for one in party if one.status == "dying"]:
        for helper in helpers:
            if dying and dice.d(20) + helper.wisdom >= numbers.STABILISE_TARGET:
                dying.pop().sheet.stable = True
        for one in dying:
            health.bleed(one.sheet, dice.d(20))


def prepare(skirmish: Skirmish) -> Callable[[Dice], Ending]:
    options = skirmish.options
    by_id: dict[str, Fighter] = {}
    for side, others in ((skirmish.party, skirmish.foes), (skirmish.foes, skirmish.party)):
        defense = _usual_defense(others)
        by_id |= {one.id: Fighter(one, options, defense) for one in side}
    party, foes = ([by_id[one.id] for one in side] for side in (skirmish.party, skirmish.foes))

    def fight(dice: Dice) -> Ending:
        def rank(one: Fighter) -> tuple[int, int]:
            return numbers.initiative_rank(one.sheet, dice.d(20) + one.initiative)

        for fighter in by_id.values():
            fighter.reset()
        ours, theirs = ([one for one in side if not one.fell] for side in (party, foes))
        for side, enemies in ((party, theirs), (foes, ours)):
            for fighter in side:
                fighter.enemies = enemies
        rounds, steady = 0, options.morale and not skirmish.shaken
        for turns in skirmish.rounds(
            by_id, lambda: sorted(dice.shuffled(party + foes), key=rank, reverse=True), dice
        ):
            rounds += 1
            for fighter in turns:
                if ours and theirs:
                    fighter.take_turn(dice)
                    steady = steady and not _roll_morale(theirs, foes, dice)
            if not (ours and theirs):
                break
        _tend_the_dying(party, ours, dice)
        dead = [one.status == "dead" for one in party]
        return Ending(bool(ours and not theirs), rounds, [one.fell for one in party], dead)

    return fight


TACTICS = Tactics(DESCRIPTION, prepare, deadly=True, left_out=blows.left_out)
