"""How a forecast plays the adventure game. Only the choices are here; the rules are called."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

from rulesets.d20_adventure import health, numbers
from rulesets.d20_adventure.numbers import Character
from rulesets.d20_adventure.sheet import RollName
from rulesets.d20_adventure.state import Hit, Options
from rulesets.d20_adventure.weapons import SIDES, CategoryName
from rulesets.engine import Dice, add_up, morale
from rulesets.engine.forecast import Ending, Skirmish, Tactics
from rulesets.engine.routines import routines, unplayed
from rulesets.engine.things import Thing, bonuses

DESCRIPTION = (
    "Everyone attacks a random enemy who has HP left, with their first weapon, or with the attacks "
    "of their things if those do more; a character at 0 HP fights on. A side has lost when all of "
    "it is at 0 HP, and if both have, nobody wins. Characters save only if the table always allows "
    "it. Armor, spells and flight do not count."
)


class Swing(NamedTuple):
    category: CategoryName
    roll: RollName = "fighting"
    thing: Thing | None = None

    def number(self, roller: Character, other: Character | None) -> int | None:
        """None if it hits without rolling."""
        if self.roll == "fighting" and numbers.hits_automatically(roller):
            return None
        challenge = numbers.challenge_between(roller, other)
        return numbers.number_for(
            roller, self.roll, 0, challenge, purpose="attack", using=self.thing
        ).total

    def bonus(self, roller: Character) -> int:
        return add_up(bonuses(roller.held, "damage", using=self.thing)).total

    def mean(self, roller: Character) -> float:
        number = self.number(roller, None)
        chance = 1 if number is None else float(numbers.chance(number))
        return chance * ((SIDES[self.category] + 1) / 2 + self.bonus(roller))


def _swings(things: list[Thing]) -> list[Swing]:
    return [
        Swing(use.damage, cast(RollName, use.attack), thing)
        for thing in things
        if (use := thing.use) and use.damage in SIDES
        for _ in range(use.times)
    ]


def routine(character: Character) -> list[Swing]:
    """Bare hands, or a foe's nameless attack, are only for someone who has nothing else."""
    ways = [swings for things in routines(character.held) if (swings := _swings(things))]
    if not ways or any(item.damage for item in character.data.gear):
        ways.insert(0, [Swing(numbers.weapons(character.data, character.npc)[0].damage or "light")])
    return max(ways, key=lambda swings: sum(one.mean(character) for one in swings))


def left_out(character: Character) -> list[str]:
    return unplayed(character.held, [one.thing for one in routine(character) if one.thing])


def _save_number(roller: Character, other: Character | None) -> int:
    challenge = numbers.challenge_between(roller, other)
    return numbers.number_for(roller, "fighting", 0, challenge, purpose="saves").total


class Fighter:
    def __init__(
        self, character: Character, enemies: Sequence[Character], options: Options
    ) -> None:
        self.id, self.sheet, self.npc = character.id, character.data, character.npc
        self.options, self.hp_at_first = options, self.sheet.hp
        self.saves = options.saves == "always" and not self.npc
        self.nerve = morale.nerve(character.held).total
        self.save_against = {one.id: _save_number(character, one) for one in enemies}
        self.save_against[self.id] = _save_number(character, None)
        self.swings = [
            (
                {other.id: one.number(character, other) for other in enemies},
                SIDES[one.category],
                one.bonus(character),
            )
            for one in routine(character)
        ]

    def cancels(self, source: "Fighter", dice: Dice) -> bool:
        return self.saves and numbers.succeeds(dice.d(20), self.save_against[source.id])

    def attack(self, target: "Fighter", dice: Dice, hits: list[tuple["Fighter", int]]) -> None:
        options = self.options
        for against, sides, bonus in self.swings:
            number = against[target.id]
            face = 0 if number is None else dice.d(20)
            if number is None or numbers.hits(face, number, options):
                if not target.cancels(self, dice):
                    again = dice.d(sides) if face == 20 and options.critical_hits else 0
                    hits.append((target, max(0, dice.d(sides) + again + bonus)))
            elif face == 1 and options.fumbles and not self.cancels(self, dice):
                hits.append((self, dice.d(SIDES["light"])))


def _damage_of(hit: Hit, dice: Dice) -> int:
    rolled = sum(dice.d(hit.sides) for _ in range(1 + hit.critical))
    return hit.amount(rolled + add_up(hit.bonuses).total)


def prepare(skirmish: Skirmish) -> Callable[[Dice], Ending]:
    options = skirmish.options
    party = [Fighter(one, skirmish.foes, options) for one in skirmish.party]
    foes = [Fighter(one, skirmish.party, options) for one in skirmish.foes]
    by_id = {one.id: one for one in party + foes}
    waiting = [hit for hit in getattr(skirmish.state, "hits", ()) if hit.target in by_id]
    characters = {one.id: one for one in (*skirmish.party, *skirmish.foes)}

    def still_waiting(dice: Dice) -> list[tuple[Fighter, int]]:
        hits = []
        for hit in waiting:
            number = _save_number(characters[hit.target], characters.get(hit.attacker))
            if not (hit.save == "allowed" and numbers.succeeds(dice.d(20), number)):
                hits.append((by_id[hit.target], _damage_of(hit, dice)))
        return hits

    def waver(standing: list[Fighter]) -> bool:
        halved = bool(standing) and 2 * standing[0].sheet.hp <= standing[0].sheet.max_hp
        return morale.wavers(len(standing), len(foes), halved)

    def fight(dice: Dice) -> Ending:
        for fighter in by_id.values():
            fighter.sheet.hp = fighter.hp_at_first
        ours, theirs = ([one for one in side if one.sheet.hp] for side in (party, foes))
        hits, rounds, steady = still_waiting(dice), 0, options.morale and not skirmish.shaken
        # Damage waits for the end of the round, so the order within it changes nothing.
        for turns in skirmish.rounds(by_id, lambda: party + foes):
            rounds += 1
            for fighter in turns if ours and theirs else ():
                if fighter.sheet.hp or not fighter.npc:
                    fighter.attack(dice.choice(theirs if fighter in party else ours), dice, hits)
            while hits:
                target, amount = hits.pop()
                health.take_hit(target.sheet, amount)
            if steady and waver(standing := [one for one in theirs if one.sheet.hp]):
                steady = False
                for foe in standing:
                    if dice.d(6) + dice.d(6) > foe.nerve:
                        foe.sheet.hp = 0  # to flee is as good as to be defeated
            ours, theirs = ([one for one in side if one.sheet.hp] for side in (ours, theirs))
            if not (ours and theirs):
                break
        return Ending(bool(ours and not theirs), rounds, [not one.sheet.hp for one in party])

    return fight


TACTICS = Tactics(DESCRIPTION, prepare, left_out=left_out)
