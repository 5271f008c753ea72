"""How a forecast plays the adventure game. Only the choices are here; the rules are called."""

from collections.abc import Callable, Sequence

from rulesets.d20_adventure import health, numbers
from rulesets.d20_adventure.numbers import Character
from rulesets.d20_adventure.weapons import damage_die
from rulesets.engine import Dice
from rulesets.engine.forecast import Ending, Skirmish, Tactics

DESCRIPTION = (
    "Everyone attacks a random enemy who has HP left, with their first weapon; a character at 0 HP "
    "fights on. A side has lost when all of it is at 0 HP, and if both have, nobody wins. "
    "Characters save only if the table always allows it. Armor, spells and flight do not count."
)


def _fighting_number(roller: Character, other: Character | None) -> int:
    challenge = numbers.challenge_between(roller, other)
    return numbers.number_to_reach(roller.data, "fighting", 0, challenge).total


class Fighter:
    def __init__(self, character: Character, enemies: Sequence[Character]) -> None:
        self.id, self.sheet, self.npc = character.id, character.data, character.npc
        self.hp_at_first = self.sheet.hp
        self.automatic = numbers.hits_automatically(character)
        self.die = damage_die(numbers.weapons(self.sheet, self.npc)[0].damage or "light", False)
        self.number_against = {one.id: _fighting_number(character, one) for one in enemies}

    def beats(self, other: "Fighter", dice: Dice) -> bool:
        return numbers.succeeds(dice.d(20), self.number_against[other.id])


def prepare(skirmish: Skirmish) -> Callable[[Dice], Ending]:
    party = [Fighter(one, skirmish.foes) for one in skirmish.party]
    foes = [Fighter(one, skirmish.party) for one in skirmish.foes]
    by_id = {one.id: one for one in party + foes}
    always_save = skirmish.options.saves == "always"
    waiting = [hit for hit in getattr(skirmish.state, "hits", ()) if hit.target in by_id]
    characters = {one.id: one for one in (*skirmish.party, *skirmish.foes)}

    def still_waiting(dice: Dice) -> list[tuple[Fighter, int]]:
        hits = []
        for hit in waiting:
            number = _fighting_number(characters[hit.target], characters.get(hit.attacker))
            if not (hit.save == "allowed" and numbers.succeeds(dice.d(20), number)):
                hits.append((by_id[hit.target], damage_die(hit.category, hit.proof)))
        return hits

    def fight(dice: Dice) -> Ending:
        for fighter in by_id.values():
            fighter.sheet.hp = fighter.hp_at_first
        ours, theirs = ([one for one in side if one.sheet.hp] for side in (party, foes))
        hits, rounds = still_waiting(dice), 0
        # Damage waits for the end of the round, so the order within it changes nothing.
        for turns in skirmish.rounds(by_id, lambda: party + foes):
            rounds += 1
            for fighter in turns if ours and theirs else ():
                if fighter.npc and not fighter.sheet.hp:
                    continue
                target = dice.choice(theirs if fighter in party else ours)
                if (fighter.automatic or fighter.beats(target, dice)) and not (
                    always_save and not target.npc and target.beats(fighter, dice)
                ):
                    hits.append((target, fighter.die))
            while hits:
                target, sides = hits.pop()
                health.take_hit(target.sheet, dice.d(sides))
            ours, theirs = ([one for one in side if one.sheet.hp] for side in (ours, theirs))
            if not (ours and theirs):
                break
        return Ending(bool(ours and not theirs), rounds, [not one.sheet.hp for one in party])

    return fight


TACTICS = Tactics(DESCRIPTION, prepare)
