from django.http import HttpRequest
from ninja import Router
from pydantic import Field

from rulesets.engine import Dice, Document, Model, Text
from sheets.base import workers
from sheets.base.ids import ID_PATTERN
from sheets.core.access import sitting_at
from sheets.core.api_base import replies
from sheets.forecasts import playing as forecasts
from sheets.forecasts.playing import Progress
from sheets.forecasts.services import question_for

router = Router(tags=["forecasts"])
MOST_TURNS = 2_000_000  # some ten seconds


class Asking(Model):
    encounter: str | None = Field(None, pattern=f"^{ID_PATTERN}$")
    foes: Text = Field("", description='A line such as "4 goblins, an ogre", in its place.')
    runs: int = Field(forecasts.RUNS, ge=1, le=forecasts.MAX_RUNS)
    seed: int | None = None
    tune: bool = Field(False, description="Find how many foes make an even or a safe fight.")


@router.post("tables/{id:table_id}/forecast", response=replies(Document))
def forecast(request: HttpRequest, table_id: str, body: Asking | None = None) -> Document:
    """The table's own foes, an encounter's or a line's. `done` is false at the work limit."""
    sitting, body = sitting_at(request, table_id), body or Asking()
    question = question_for(
        sitting.table, sitting.seat, body.encounter, line=body.foes, tuning=body.tune
    )
    seed = Dice(body.seed).below(2**64)
    if body.tune:
        return workers.run(forecasts.tune, question, seed, Progress(), MOST_TURNS)[1]
    return workers.run(forecasts.forecast, question, body.runs, seed, Progress(), MOST_TURNS)[1]
