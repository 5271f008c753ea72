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
from rulesets.engine.simulation import Budget, Tally, in_proportion, play_out, summary

RUNS = 2000
MAX_RUNS = 100_000
TUNING_RUNS = 500  # for each number of foes
MOST_TUNED = 30
EVEN, SAFE, GIVE_UP = 0.5, 0.9, 0.2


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
            return Skirmish(party, foes, game.options, order, left, game.state)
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
    if not foes:
        raise Refusal(_("A forecast needs foes, and there are none yet."))
    if len(party) + sum(count for _foe, count in foes) > 2 * MAX_CHARACTERS:
        raise Refusal(
            _("A forecast takes %(limit)s combatants at most.") % {"limit": 2 * MAX_CHARACTERS}
        )
    image, keys = {TABLE: table_document}, []
    for index, one in enumerate([*party, *(foe for foe, _count in foes)]):
        keys.append(one.id if under_way else f"c{index}")
        image[keys[-1]] = dump(
            ruleset, one.model_copy(update={"id": keys[-1], "npc": index >= len(party)})
        )
    counts = [count for _foe, count in foes]
    return Question(ruleset.id, image, keys[: len(party)], keys[len(party) :], counts, under_way)


class Progress(BaseModel):
    """How far a question has been answered."""

    digest: str = ""
    tally: Tally | None = None
    ladder: list[Tally] = []  # for one foe, two foes...


def forecast(
    question: Question, runs: int, seed: int, so_far: Progress, turns: float
) -> tuple[Progress, Document]:
    """Play on for at most about `turns` turns, and describe the fights so far."""
    tactics, skirmish = tactics_of(get_ruleset(question.ruleset_id)), question.skirmish()
    tally = play_out(tactics, skirmish, runs, Dice(seed), so_far.tally, Budget(turns))
    described = summary(tactics, skirmish, tally) | {"done": tally.runs >= runs}
    return Progress(digest=question.digest, tally=tally), described


def tune(
    question: Question, seed: int, so_far: Progress, turns: float
) -> tuple[Progress, Document]:
    """Try one foe, two, three... in the encounter's proportions, until the party mostly loses."""
    tactics, dice, budget = tactics_of(get_ruleset(question.ruleset_id)), Dice(seed), Budget(turns)
    ladder = list(so_far.ladder)
    while budget.turns > 0 and not _ladder_is_done(ladder):
        unfinished = ladder.pop() if ladder and ladder[-1].runs < TUNING_RUNS else None
        skirmish = question.skirmish(in_proportion(question.counts, len(ladder) + 1))
        ladder.append(play_out(tactics, skirmish, TUNING_RUNS, dice, unfinished, budget))

    names = [foe.name for foe in question.skirmish([1] * len(question.counts)).foes]
    steps: list[Document] = [
        {
            "foes": total,
            "counts": in_proportion(question.counts, total),
            "party_wins": tally.chance,
            "margin": tally.margin,
            "verdict": tally.word,
        }
        for total, tally in enumerate(ladder, 1)
    ]
    nearest = min(steps, key=lambda step: abs(step["party_wins"] - EVEN))
    described = {
        "kinds": names,
        "steps": steps,
        "even": nearest if nearest["verdict"] == "even" else None,
        "safe": next((step for step in reversed(steps) if step["party_wins"] >= SAFE), None),
        "done": _ladder_is_done(ladder),
    }
    return Progress(digest=question.digest, ladder=ladder), described


def _ladder_is_done(ladder: Sequence[Tally]) -> bool:
    if not ladder or ladder[-1].runs < TUNING_RUNS:
        return False
    return ladder[-1].chance < GIVE_UP or len(ladder) == MOST_TUNED
