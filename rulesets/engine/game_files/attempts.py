"""A roll with one character's numbers put in. The dice, the odds and forecasts all read this."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rulesets.engine.game import AnyCharacter
from rulesets.engine.game_files.evaluating import Handful, Pool, Scope, handful_of, work_out
from rulesets.engine.game_files.formulas import names_in
from rulesets.engine.game_files.rulebook import Rulebook
from rulesets.engine.game_files.schema import Band, Throw
from rulesets.engine.notation import DiceError
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Refusal
from rulesets.engine.rolls import Roll
from rulesets.engine.sums import Sum, add_up
from rulesets.engine.thing_rules import Edge

EDGES: dict[Edge | None, int] = {"advantage": 1, None: 0, "disadvantage": -1}
SUCCESS, FAILURE = Band(name="Success"), Band(name="Failure", outcome="failure")


class Test(NamedTuple):
    """What a roll must do to give one band."""

    least: int | None = None
    most: int | None = None
    face: int | None = None
    times: int = 1
    also: bool = False

    @property
    def reads_faces(self) -> bool:
        return self.face is not None or self.times > 1

    def fits(self, total: int, faces: Sequence[int]) -> bool:
        if self.least is not None and total < self.least:
            return False
        if self.most is not None and total > self.most:
            return False
        wanted = set(faces) if self.face is None else [self.face]
        return not self.reads_faces or any(faces.count(one) >= self.times for one in wanted)


def fitting(tests: Sequence[Test], total: int, faces: Sequence[int]) -> list[int]:
    """The place of the result, and then of each that comes as well."""
    fit = [at for at, test in enumerate(tests) if test.fits(total, faces)]
    return [at for at in fit if not tests[at].also][:1] + [at for at in fit if tests[at].also]


class Attempt(NamedTuple):
    dice: str
    bonus: Sum
    bands: tuple[Band, ...]
    tests: tuple[Test, ...]
    aim: str = ""  # such as "at most 12"
    ties: bool = False  # a die that ties with the one that is kept shows its face too

    @property
    def text(self) -> str:
        return f"{self.dice}{self.bonus.terms}{f', {self.aim}' if self.aim else ''}"

    def results(self, roll: Roll) -> list[Band]:
        kept = [die.face for die in roll.dice if die.kept]
        faces = [die.face for die in roll.dice if die.face in kept] if self.ties else kept
        return [self.bands[at] for at in fitting(self.tests, roll.total, faces)]


def dice_names(book: Rulebook, scope: Scope, **picked: str | None) -> dict[str, Pool | str]:
    """`picked` says which field `stat` and `plus` stand for."""
    dice: dict[str, Pool | str] = {
        name: Pool(1, str(scope[name]))
        for key in book.die_fields
        for name in (key, f"target.{key}")
        if name in scope
    }
    return dice | {name: dice[key] for name, key in picked.items() if key in dice}


def labelled(book: Rulebook, handful: Handful, **labels: str) -> Sum:
    known = {**book.labels, **labels}
    return add_up((known.get(name, name.rpartition(".")[2]), n) for name, n in handful.numbers)


def attempt(
    book: Rulebook,
    throw: Throw,
    scope: Scope,
    modifier: Sum,
    edge: Edge | None,
    dice: Mapping[str, Pool | str],
    **labels: str,
) -> Attempt:
    """A formula that names `modifier` or `advantage` decides for itself what they do."""
    said = names_in(throw.dice) | names_in(throw.at_least) | names_in(throw.at_most)
    scope = {**scope, "modifier": modifier.total, "advantage": EDGES[edge]}
    shift = () if "modifier" in said else modifier.parts
    more = 0 if "advantage" in said else EDGES[edge]
    handful = handful_of(throw.dice, scope, dice)
    bonus = labelled(book, handful, **labels)
    least, most = _number(throw.at_least, scope), _number(throw.at_most, scope)
    low_is_good, ties = most is not None and least is None, False
    if throw.read == "total":
        if most is not None and low_is_good:
            most += add_up(shift).total
        else:
            bonus = add_up([*bonus.parts, *shift])
        text = _with_edge(handful, -more if low_is_good else more).dice
    else:
        pools = [one for one in handful.pools if one.count > 0] or handful.pools[:1]
        first = pools[0] if pools else Pool(0, "6")
        owed = sum(one.count for one in handful.pools if one.count < 0 and one is not first)
        first = first._replace(count=first.count + owed + more + add_up(shift).total)
        pools = [first, *pools[1:]]
        text, ties = _read(throw, pools, least, most), sum(one.count for one in pools) > 0
        text = "+".join([text, *handful.others])
    aim = " and ".join(
        f"{word} {n}" for word, n in (("at least", least), ("at most", most)) if n is not None
    )
    goal = Test(least, most) if aim else None
    if throw.read == "count":
        goal, aim = Test(1), f"each {aim}"
    return Attempt(text, bonus, *_bands(throw, goal, scope), aim, ties)


def _number(formula: str, scope: Scope) -> int | None:
    return work_out(formula, scope) if formula else None


def _with_edge(handful: Handful, higher: int) -> Handful:
    """One more of the first kind of dice, and the worst of them is dropped."""
    pools = [one for one in handful.pools if one.count > 0]
    if not higher or not (pools or handful.others):
        return handful
    keep = "kh" if higher > 0 else "kl"
    if pools and not pools[0].rules:
        first = Pool(pools[0].count + 1, pools[0].sides, f"{keep}{pools[0].count}")
        return handful._replace(pools=[first, *pools[1:]])
    return handful._replace(pools=[], others=[f"{{{handful.dice}+0,{handful.dice}+0}}{keep}1"])


def _read(throw: Throw, pools: Sequence[Pool], least: int | None, most: int | None) -> str:
    thrown = [one for one in pools if one.count > 0]
    if throw.read == "count":
        rule = f"cs>={least}" if least is not None else f"cs<={most}"
        return "+".join(one._replace(rules=one.rules + rule).text for one in thrown) or "0"
    best, worst = ("kh1", "kl1") if throw.read == "highest" else ("kl1", "kh1")
    if not thrown:
        return Pool(2, pools[0].sides, worst).text
    if len(thrown) > 1:
        return f"{{{'+'.join(one.text for one in thrown)}}}{best}"
    return thrown[0].text + (best if thrown[0].count > 1 or thrown[0].rules else "")


def _bands(
    throw: Throw, goal: Test | None, scope: Scope
) -> tuple[tuple[Band, ...], tuple[Test, ...]]:
    bands, tests = list(throw.bands), []
    for band in bands:
        limits = (_number(one, scope) for one in (band.at_least, band.at_most, band.shows))
        test = Test(*limits, band.times, band.also)  # type: ignore[call-arg,arg-type]
        tests.append(goal if goal and test == Test() and band.outcome != "failure" else test)
    if goal and goal not in tests:
        at = tests.index(Test()) if Test() in tests else len(tests)
        bands.insert(at, SUCCESS)
        tests.insert(at, goal)
    if Test() not in tests and any(not one.also for one in tests):
        bands.append(FAILURE)
        tests.append(Test())
    return tuple(bands), tuple(tests)


def roll_dice(
    play: AnyPlay,
    roller: AnyCharacter,
    dice: str,
    label: str,
    bonus: Sum | None = None,
    secret: bool = False,
) -> Roll:
    try:
        return play.roll(roller, dice, label, bonus, secret=secret)
    except DiceError as error:
        raise Refusal(f"The game’s dice for this cannot be rolled. {error}") from None
