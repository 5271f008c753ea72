"""What the site says about each game, to anyone."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from rulesets.engine.registry import all_rulesets
from sheets.core.games import seen_by
from sheets.core.pages import game_context
from sheets.core.screens.fragments import own_template


@require_safe
def rules(request: HttpRequest, ruleset_id: str) -> HttpResponse:
    ruleset = seen_by(request, ruleset_id)
    context = {**game_context(ruleset), "rules_template": own_template(ruleset, "rules")}
    return render(request, "rules.html", context)


@require_safe
@cache_control(max_age=300)
def accents(request: HttpRequest) -> HttpResponse:
    """A style sheet, since the content security policy allows no inline style."""
    css = "".join(f'[data-game="{one.id}"]{{--hue:{one.hue}}}\n' for one in all_rulesets())
    css += "".join(f'[data-hue="{hue}"]{{--hue:{hue}}}\n' for hue in range(360))
    return HttpResponse(css, content_type="text/css")


@require_safe
@cache_control(max_age=86400)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"sheets/icon-{side}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for side in (192, 512)
    ]
    described = {
        "name": "gmtools",
        "start_url": "/",
        "display": "standalone",
        "background_color": "#241d18",
        "theme_color": "#241d18",
        "icons": icons,
    }
    return JsonResponse(described, content_type="application/manifest+json")
