"""How a forecast plays a file's fights, with the same attempts and blows as the table."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import accumulate

from rulesets.engine import morale
from rulesets.engine.dice import Dice
from rulesets.engine.forecast import Ending, Skirmish, Tactics
from rulesets.engine.game import AnyCharacter
from rulesets.engine.game_files import attacks, checks, harm, strikes, turn_order
from rulesets.engine.game_files.attempts import Attempt, fitting
from rulesets.engine.game_files.chances import BUDGET, falls_of, price_of
from rulesets.engine.game_files.evaluating import work_out
from rulesets.engine.game_files.formulas import names_in
from rulesets.engine.game_files.rulebook import Rulebook, needs_of
from rulesets.engine.game_files.schema import Band
from rulesets.engine.house import is_on
from rulesets.engine.notation import DiceError, parse
from rulesets.engine.sums import Sum
from rulesets.engine.thing import Thing
from rulesets.engine.thing_rules import Using

DESCRIPTION = (
    "Everyone is in reach and attacks a random standing enemy with the weapon that hits hardest, "
    "or with none. Nobody heals or uses a thing that has limited uses, and nobody flees unless "
    "morale is in play. Conditions count only for their bonuses."
)
MOST_ATTACKS = 10
TRIALS = 200  # of each weapon, to find the best


@lru_cache(maxsize=256)
def _roller(text: str, with_faces: bool, ties: bool) -> Callable[[Dice], tuple[int, Sequence[int]]]:
    """A total and its faces, in one draw where the odds are cheap."""
    if price_of(text, with_faces) <= BUDGET / 10:
        falls = falls_of(text, with_faces, ties)
        ways, bounds = list(falls), list(accumulate(falls.values()))
        return lambda dice: ways[bisect_right(bounds, dice.below(bounds[-1]))]

    def roll(dice: Dice) -> tuple[int, Sequence[int]]:
        try:
            rolled = parse(text).roll(dice.draw)
        except DiceError:
            return 0, ()
        kept = [die.face for die in rolled.dice if die.kept]
        return rolled.total, [d.face for d in rolled.dice if d.face in kept] if ties else kept

    return roll


def _total(dice: Dice, text: str) -> int:
    return _roller(text, False, False)(dice)[0]


def _try(made: Attempt, dice: Dice) -> tuple[int, list[Band]]:
    total, faces = _roller(made.dice, any(one.reads_faces for one in made.tests), made.ties)(dice)
    total += made.bonus.total
    return total, [made.bands[at] for at in fitting(made.tests, total, faces)]


def _played(book: Rulebook, character: AnyCharacter) -> list[Thing]:
    return [
        one
        for one in attacks.weapons(character)
        if one.use and one.use.attack in book.file.attacks and not (one.uses or one.use.save)
        if strikes.does_damage(book, Using(character, one))
    ]


def _plan(
    book: Rulebook, character: AnyCharacter, scope: dict[str, int], enemy: dict[str, int]
) -> list[Using]:
    """The attacks that would do most to a typical enemy."""

    def worth(thing: Thing) -> float:
        using, dice, dealt = Using(character, thing), Dice(0), 0
        both = strikes.against(scope, enemy)
        made, damages = strikes.attack_of(book, using, both), dict[int, tuple[str, Sum]]()
        for _ in range(TRIALS):
            total, bands = _try(made, dice) if made else (0, [])
            if all(one.outcome != "failure" for one in bands if not one.also):
                if total not in damages:
                    damages[total] = strikes.damage_of(book, using, both | {"total": total})
                text, bonus = damages[total]
                dealt += max(0, _total(dice, text) + bonus.total)
        return dealt * using.use.times

    things = _played(book, character)
    together = [one for one in things if one.use and one.use.together]
    plans = [together, *([one] for one in (*things, *attacks.bare_ways(book, character)))]
    if len(plans := [plan for plan in plans if plan]) > 1:
        plans.sort(key=lambda plan: -sum(map(worth, plan)))
    usings = (Using(character, one) for plan in plans[:1] for one in plan)
    return [using for using in usings for _ in range(using.use.times)]


class Fighter:
    def __init__(
        self, book: Rulebook, character: AnyCharacter, enemy: dict[str, int], simple: bool
    ) -> None:
        self.book, self.character, self.simple = book, character, simple
        self.held = character.held
        self.first_sheet = dict(vars(character.data))
        self.first_scope = book.scope(character.data, self.held)
        self.initiative = turn_order.initiative_dice(book, self.first_scope)
        assert book.file.turns is not None
        times = max(1, min(MOST_ATTACKS, work_out(book.file.turns.attacks, self.first_scope)))
        self.plan = _plan(book, character, self.first_scope, enemy) * times
        self.nerve = morale.nerve(self.held).total
        self.enemies: list[Fighter] = []
        self.friends: list[Fighter] = []
        self.reset()

    def reset(self) -> None:
        self.character.data.__dict__.update(self.first_sheet)
        self.scope, self.fled = self.first_scope, False
        self.state = harm.state_of(self.book, self.character, self.scope)

    def change(self, changes: dict[str, int]) -> None:
        book, sheet = self.book, self.character.data
        harm.land(book, sheet, self.scope, changes)
        if self.simple and changes.keys() <= set(book.takes):
            self.scope = self.scope | {key: self.scope[key] + n for key, n in changes.items()}
        else:
            self.scope = book.scope(sheet, self.held)
        self.state = harm.state_of(book, self.character, self.scope)
        if self.state != "up" and self in self.friends:
            self.friends.remove(self)

    def suffer(self, amount: int, dice: Dice) -> None:
        book, blow = self.book, harm.blow(self.book, self.scope, amount)
        self.change(blow.changes)
        if blow.overflowed and self.state == "up" and book.file.harm and book.file.harm.save:
            made = checks.try_named(book, book.file.harm.save).attempt(book, self.scope)
            bands = _try(made, dice)[1]
            self.character.data.felled = any(b.outcome == "failure" and not b.also for b in bands)
            self.change({})

    def follow(self, band: Band, given: dict[str, int], dice: Dice) -> None:
        for key, formula in band.set.items():
            value = work_out(formula, self.scope | given, partial(_total, dice))
            if key in self.book.fields:
                self.change({key: self.book.fitted(key, value, self.scope) - self.scope[key]})


class Battle:
    """Keeps each attack as it was worked out, under the numbers that its formulas read."""

    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.kept: dict[tuple[object, ...], tuple[Attempt | None, dict[int, tuple[str, int]]]] = {}
        self.reads: dict[str, list[str]] = {}
        for key, way in book.file.attacks.items():
            tests = (f for one in way.bands for f in (one.at_least, one.at_most, one.shows))
            formulas = (way.dice, way.at_least, way.at_most, way.damage, way.unarmed, *tests)
            names = {name.removeprefix("target.") for one in formulas for name in names_in(one)}
            self.reads[key] = sorted(names & book.labels.keys())

    def strike(self, actor: Fighter, using: Using, target: Fighter, dice: Dice) -> None:
        book, reads = self.book, self.reads[using.use.attack]
        key = (id(using), id(target), *(one.scope[n] for one in (actor, target) for n in reads))
        if key not in self.kept:
            if len(self.kept) > 20_000:
                self.kept.clear()
            scope = strikes.against(actor.scope, target.scope)
            self.kept[key] = strikes.attack_of(book, using, scope), {}
        made, damages = self.kept[key]
        total, bands = _try(made, dice) if made else (0, [])
        outcome = next((one.outcome for one in bands if not one.also), "success")
        if outcome != "failure" and total not in damages:
            scope = strikes.against(actor.scope, target.scope) | {"total": total}
            text, bonus = strikes.damage_of(book, using, scope)
            damages[total] = text, bonus.total
        for band in bands:
            if band.set:
                actor.follow(band, strikes.against({"total": total}, target.scope), dice)
        if outcome != "failure":
            text, extra = damages[total]
            rolled = sum(_total(dice, text) for _ in range(2 if outcome == "critical" else 1))
            target.suffer(max(0, rolled + extra), dice)


def _loses_heart(book: Rulebook, standing: list[Fighter], foes: list[Fighter], dice: Dice) -> bool:
    """Whether the time to roll had come."""
    left, most = harm.meter_of(book, foes[0].scope) or (1, 1)
    if not morale.wavers(len(standing), len(foes), 2 * left <= most):
        return False
    for foe in [one for one in standing if dice.d(6) + dice.d(6) > one.nerve]:
        foe.fled = True
        standing.remove(foe)
    return True


def prepare(book: Rulebook, skirmish: Skirmish) -> Callable[[Dice], Ending]:
    simple = not any(needs & set(book.takes) for needs in needs_of(book.fields).values())
    by_id: dict[str, Fighter] = {}
    for side, others in ((skirmish.party, skirmish.foes), (skirmish.foes, skirmish.party)):
        enemy = book.scope(others[0].data, others[0].held) if others else {}
        by_id |= {one.id: Fighter(book, one, enemy, simple) for one in side}
    party, foes = ([by_id[one.id] for one in side] for side in (skirmish.party, skirmish.foes))
    battle = Battle(book)

    def fight(dice: Dice) -> Ending:
        def rank(one: Fighter) -> list[int]:
            text, bonus = one.initiative
            return turn_order.rank_of(book, _total(dice, text) + bonus.total, one in party)

        for fighter in by_id.values():
            fighter.reset()
        ours, theirs = ([one for one in side if one.state == "up"] for side in (party, foes))
        for side, friends, enemies in ((party, ours, theirs), (foes, theirs, ours)):
            for fighter in side:
                fighter.friends, fighter.enemies = friends, enemies
        rounds, steady = 0, is_on(skirmish.options, "morale") and not skirmish.shaken
        for turns in skirmish.rounds(
            by_id, lambda: sorted(dice.shuffled(party + foes), key=rank, reverse=True), dice
        ):
            rounds += 1
            for fighter in turns:
                for using in fighter.plan:
                    if ours and theirs and fighter.state == "up" and not fighter.fled:
                        battle.strike(fighter, using, dice.choice(fighter.enemies), dice)
                steady = steady and not (foes and _loses_heart(book, theirs, foes, dice))
            if not (ours and theirs):
                break
        fell, died = (
            [one.state in states for one in party] for states in (("down", "out"), ("out",))
        )
        return Ending(bool(ours and not theirs), rounds, fell, died)

    return fight


def left_out(book: Rulebook, character: AnyCharacter) -> list[str]:
    played = [one for one in _played(book, character) if one.use and not one.use.condition]
    usable = (one for one in character.things if one.is_usable and one.equipped)
    return [
        one.name for one in usable if one not in played or (one.use and one.use.targets != "one")
    ]


def tactics_of(book: Rulebook) -> Tactics | None:
    if not (book.file.harm and book.file.attacks):
        return None
    return Tactics(
        DESCRIPTION, partial(prepare, book), bool(book.file.harm.out), partial(left_out, book)
    )
