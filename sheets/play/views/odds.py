"""The chart under the dice roller."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rulesets.engine import Document, Refusal, percent
from rulesets.engine.odds import Bar
from sheets.core.access import sitting_at
from sheets.play.services import odds


@require_safe
def chart(request: HttpRequest, table_id: str) -> HttpResponse:
    sitting_at(request, table_id)
    if not (typed := request.GET.get("expression", "").strip()):
        return HttpResponse()
    try:
        found = odds.chart(typed)
    except Refusal as refusal:  # mostly an expression that is half typed, so no alarm is raised
        return render(request, "play/odds.html", {"problem": str(refusal)})
    tallest = max(bar.chance for bar in found.bars)
    context = {
        "chart": found,
        "mean": f"{round(found.mean, 2) + 0.0:,.2f}".rstrip("0").rstrip(".").replace("-", "−"),
        "bars": [_drawn(bar, tallest) for bar in found.bars],
        "low": found.bars[0].label.split()[0],
        "high": found.bars[-1].label.split()[-1],
    }
    return render(request, "play/odds.html", context)


def _drawn(bar: Bar, tallest: float) -> Document:
    height = max(2, round(100 * bar.chance / tallest))
    return {
        "label": bar.label,
        "low": bar.label.split()[0],
        "chance": percent(bar.chance, places=2),
        "at_least": percent(bar.at_least, places=2),
        "height": height,
        "top": 100 - height,
    }
