"""Forecasts as jobs for a worker: a question, and an answer that can be carried on from."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from pydantic import BaseModel

from rulesets.engine import Dice, Document, Refusal, Ruleset
from rulesets.engine.documents import TABLE, Image, dump, load_game
from rulesets.engine.forecast import Skirmish, Tactics
from rulesets.engine.game import MAX_CHARACTERS, AnyCharacter
from rulesets.engine.registry import get_ruleset
from rulesets.engine.simulation import Budget, Tally, play_out, summary
from rulesets.engine.tuning import EVEN, Mix, Tuning

RUNS = 2000
MAX_RUNS = 100_000
TUNING_RUNS = 500  # for each mix of foes


def tactics_of(ruleset: Ruleset) -> Tactics:
    if ruleset.fights is None or ruleset.fights.tactics is None:
        raise Refusal(_("%(game)s has no fights to forecast.") % {"game": ruleset.name})
    return ruleset.fights.tactics


@dataclass(frozen=True)
class Question:
    """Plain text and numbers, so that it can go to another process."""

    ruleset_id: str
    image: Image  # the table's document, the party, and one foe of each kind
    party: Sequence[str]
    foes: Sequence[str]
    counts: Sequence[int]
    under_way: bool = False

    def skirmish(self, counts: Sequence[int] | None = None) -> Skirmish:
        game = load_game(get_ruleset(self.ruleset_id), self.image, ())
        party = [game.characters[key] for key in self.party]
        foes = [game.characters[key] for key in self.foes]
        if self.under_way and game.fight:
            fight, fighting = game.fight, {*self.party, *self.foes}
            order = [key for key in fight.order if key in fighting]
            open_turns = [turn.character for turn in fight.turns if not turn.spent]
            later = fight.order[fight.order.index(fight.cursor) + 1 if fight.cursor else 0 :]
            left = [key for key in dict.fromkeys(open_turns + later) if key in fighting]
            return Skirmish(party, foes, game.options, order, left, game.state, fight.shaken)
        copies = [
            foe.model_copy(update={"id": f"{foe.id}-{number}"})
            for foe, count in zip(foes, counts or self.counts, strict=True)
            for number in range(count)
        ]
        return Skirmish(party, copies, game.options)

    @property
    def digest(self) -> str:
        return hashlib.sha256(repr(self).encode()).hexdigest()[:16]


def question_about(
    ruleset: Ruleset,
    table_document: str,
    party: Sequence[AnyCharacter],
    foes: Sequence[tuple[AnyCharacter, int]],
    *,
    under_way: bool = False,
) -> Question:
    tactics_of(ruleset)
    if not party:
        raise Refusal(_("A forecast needs a party, and there is none yet."))
    if not any(count for _foe, count in foes):
        raise Refusal(_("A forecast needs foes, and there are none yet."))
    if len(party) + sum(count for _foe, count in foes) > 2 * MAX_CHARACTERS:
        raise Refusal(
            _("A forecast takes %(limit)s combatants at most.") % {"limit": 2 * MAX_CHARACTERS}
        )
    image, keys = {TABLE: table_document}, []
    for index, one in enumerate([*party, *(foe for foe, _count in foes)]):
        keys.append(one.id if under_way else f"c{index}")
        side: Document = {"npc": True, "side": "foe"}
        if index < len(party):
            side = {"npc": one.npc and one.with_party, "side": "ally"}
        image[keys[-1]] = dump(ruleset, one.model_copy(update={"id": keys[-1], **side}))
    counts = [count for _foe, count in foes]
    return Question(ruleset.id, image, keys[: len(party)], keys[len(party) :], counts, under_way)


class Progress(BaseModel):
    """How far a question has been answered."""

    digest: str = ""
    tally: Tally | None = None
    mixes: dict[str, Tally] = {}  # by how many there are of each kind, such as "4,1"


def forecast(
    question: Question, runs: int, seed: int, so_far: Progress, turns: float
) -> tuple[Progress, Document]:
    """Play on for at most about `turns` turns, and describe the fights so far."""
    tactics, skirmish = tactics_of(get_ruleset(question.ruleset_id)), question.skirmish()
    tally = play_out(tactics, skirmish, runs, Dice(seed), so_far.tally, Budget(turns))
    described = summary(tactics, skirmish, tally) | {"done": tally.runs >= runs}
    return Progress(digest=question.digest, tally=tally), described


class _OutOfTurns(Exception):
    pass


def tune(
    question: Question, seed: int, so_far: Progress, turns: float
) -> tuple[Progress, Document]:
    """Search for a safe and an even mix. It starts again each time, over the tallies so far."""
    ruleset, dice, budget = get_ruleset(question.ruleset_id), Dice(seed), Budget(turns)
    tallies = {tuple(map(int, key.split(","))): one for key, one in so_far.mixes.items()}

    def chance(mix: Mix) -> float:
        while mix not in tallies or tallies[mix].runs < TUNING_RUNS:
            if budget.turns <= 0:
                raise _OutOfTurns
            skirmish, begun = question.skirmish(mix), tallies.get(mix)
            tallies[mix] = play_out(tactics_of(ruleset), skirmish, TUNING_RUNS, dice, begun, budget)
        return tallies[mix].chance

    def described(mix: Mix | None) -> Document | None:
        if mix is None:
            return None
        return {
            "foes": sum(mix),
            "counts": list(mix),
            "party_wins": tallies[mix].chance,
            "margin": tallies[mix].margin,
            "verdict": tallies[mix].word,
        }

    kinds = question.skirmish([1] * len(question.counts)).foes
    tuning, done = (
        Tuning(question.counts, _leader_first(ruleset, kinds, question.counts), chance),
        True,
    )
    try:
        tuning.search()
    except _OutOfTurns:
        done = False
    nearest = min(tallies, key=lambda mix: abs(tallies[mix].chance - EVEN), default=None)
    result = {
        "kinds": [foe.name for foe in kinds],
        "steps": [described(mix) for mix in tuning.ladder],
        "even": described(tuning.even),
        "nearest": described(tuning.even or nearest),
        "safe": described(tuning.safe),
        "tried": len(tallies),
        "done": done,
    }
    mixes = {",".join(map(str, mix)): tally for mix, tally in tallies.items()}
    return Progress(digest=question.digest, mixes=mixes), result


def _leader_first(
    ruleset: Ruleset, kinds: Sequence[AnyCharacter], counts: Sequence[int]
) -> list[int]:
    """A leader is no minor foe, comes in the smallest number, and takes the most beating."""
    rules = ruleset.character_rules

    def rank(at: int) -> tuple[bool, int, int]:
        meter = rules.vitals(kinds[at], rules.derive(kinds[at])).meter
        return kinds[at].minor, counts[at], -meter[1] if meter else 0

    return sorted((at for at, count in enumerate(counts) if count), key=rank)
