"""The forecast's word for each group of foes in a section, against the party as it stands."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from pydantic import BaseModel

from rulesets.engine import Refusal
from rulesets.engine.documents import dump
from sheets.adventures.reader.buttons import FoesButton
from sheets.adventures.reader.model import Section
from sheets.adventures.running import foes
from sheets.base import workers
from sheets.core.access import Sitting
from sheets.forecasts.playing import Progress, Question, forecast, question_about
from sheets.monsters.matching import Matcher

RUNS = 400
MOST_TURNS = 40_000  # for one button
MOST_BUTTONS = 12


class Odds(BaseModel):
    verdict: str
    party_wins: float


class _Asked(NamedTuple):
    """Questions, which stand for their digests, so that the answers can be kept."""

    digests: tuple[str, ...]
    questions: tuple[Question, ...]

    def __hash__(self) -> int:
        return hash(self.digests)


def has_forecasts(sitting: Sitting) -> bool:
    fights = sitting.table.ruleset.fights
    return fights is not None and fights.tactics is not None


def odds_in(sitting: Sitting, section: Section) -> dict[str, Odds]:
    """By button. Foes without numbers have none, and nor has anyone while there is no party."""
    if not has_forecasts(sitting):
        return {}
    ruleset, game = sitting.table.ruleset, sitting.table.snapshot.game
    seen, matcher = sitting.view.characters, Matcher(sitting.table, sitting.seat)
    here = (one for one in game.characters.values() if not (one.absent or seen[one.id].defeated))
    party = [one for one in here if one.with_party]
    setting = dump(ruleset, ruleset.game_model(state=game.state, options=game.options))
    questions = {}
    for button in [one for one in section.buttons if isinstance(one, FoesButton)][:MOST_BUTTONS]:
        with suppress(Refusal):
            kinds = [
                (foes.file_of(ruleset, matcher, one).character, foes.usual_number(one.count))
                for one in button.groups
            ]
            questions[button.id] = question_about(ruleset, setting, party, kinds)
    asked = _Asked(tuple(one.digest for one in questions.values()), tuple(questions.values()))
    return dict(zip(questions, _answers(asked), strict=True)) if questions else {}


@lru_cache(maxsize=64)
def _answers(asked: _Asked) -> list[Odds]:
    return workers.run(_played, asked.questions)


def _played(questions: tuple[Question, ...]) -> list[Odds]:
    """With one seed, so that the word stays the same while the party does."""
    return [
        Odds.model_validate(forecast(one, RUNS, 0, Progress(), MOST_TURNS)[1]) for one in questions
    ]
