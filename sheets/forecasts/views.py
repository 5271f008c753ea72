"""A long forecast is a chain of short requests, so it shows progress and stops when asked."""

from collections.abc import Sequence

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from rulesets.engine import Dice, Document, Malformed, percent
from sheets.base import workers
from sheets.core.access import sitting_at
from sheets.forecasts import playing as forecasts
from sheets.forecasts.playing import Progress
from sheets.forecasts.services import question_for
from sheets.prep.models import Encounter
from sheets.prep.services import encounters, prepared

TURNS_A_REQUEST = 250_000  # about a second
MOST_BARS = 20
SALT = "forecast"


@require_POST
def forecast(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting, form = sitting_at(request, table_id), request.POST
    encounter_id, tuning = form.get("encounter", ""), bool(form.get("tune"))
    context: Document = {"table_id": table_id, "encounter_id": encounter_id, "tuning": tuning}
    if encounter_id and not encounter_id.isalnum():
        raise Malformed(_("There is no such encounter."))
    question = question_for(sitting.table, sitting.seat, encounter_id, tuning=tuning)
    so_far, seed = _progress(form.get("so_far", ""), question.digest), Dice().below(2**64)
    if tuning:
        so_far, result = workers.run(forecasts.tune, question, seed, so_far, TURNS_A_REQUEST)
        planned = None
        if encounter_id:
            encounter = prepared.find(Encounter, sitting.table, sitting.seat, encounter_id)
            planned = [one.dice or str(one.number) for one in encounters.foes_of(encounter)]
        context |= _ladder(result, question.counts, planned)
    else:
        job = question, forecasts.RUNS, seed, so_far, TURNS_A_REQUEST
        so_far, result = workers.run(forecasts.forecast, *job)
        context |= _chances(result)
    carried = signing.dumps(so_far.model_dump(mode="json"), salt=SALT, compress=True)
    return render(request, "forecasts/result.html", {**result, **context, "so_far": carried})


def _progress(carried: str, digest: str) -> Progress:
    """What was done before, unless the fight has changed since."""
    try:
        so_far = Progress.model_validate(signing.loads(carried, salt=SALT))
    except signing.BadSignature:
        return Progress()
    return so_far if so_far.digest == digest else Progress()


def _chances(result: Document) -> Document:
    shares: dict[int, float] = result["rounds"]["shares"]
    first, last = min(shares), min(max(shares), result["rounds"]["high"] + 2)
    step = -(-(last - first + 1) // MOST_BARS)
    bars = {
        start: sum(shares.get(length, 0) for length in range(start, start + step))
        for start in range(first, last + 1, step)
    }
    return {
        "wins": percent(result["party_wins"]),
        "plus_minus": f"{100 * result['margin']:.1f}",
        "wanted": forecasts.RUNS,
        "bars": [
            (length, round(100 * share / max(bars.values()))) for length, share in bars.items()
        ],
        "risks": [
            {
                "name": one["name"],
                "down": percent(one["goes_down"]),
                "down_width": round(100 * one["goes_down"]),
                "dies": None if one["dies"] is None else percent(one["dies"]),
            }
            for one in result["party"]
        ],
    }


def _ladder(result: Document, tuned: Sequence[int], planned: Sequence[str] | None) -> Document:
    """`tuned` is 0 for a kind that takes no part, such as an ally. It stays as it was `planned`."""

    def described(step: Document | None) -> Document | None:
        if step is None:
            return None
        kinds = list(zip(result["kinds"], step["counts"], tuned, planned or tuned, strict=True))
        return {
            "foes": ", ".join(f"{count} × {kind}" for kind, count, *_rest in kinds if count),
            "left_out": ", ".join(kind for kind, count, was, _plan in kinds if was and not count),
            "counts": ",".join(str(count if was else plan) for _kind, count, was, plan in kinds),
            "wins": percent(step["party_wins"]),
        }

    return {
        "bars": [(step["foes"], round(100 * step["party_wins"])) for step in result["steps"]],
        "even": described(result["even"]),
        "nearest": described(result["nearest"]),
        "before": ",".join(planned or ()),
        "safe": described(result["safe"]),
        "each": forecasts.TUNING_RUNS,
    }
