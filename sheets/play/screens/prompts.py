from rulesets.engine import Look
from rulesets.engine.offers import prompt_parameters
from rulesets.engine.suspending import DICE_PROMPT
from rulesets.engine.views import AnyView
from sheets.core.screens.forms import fields_of
from sheets.core.screens.fragments import Fragment, own_template

ANSWER_FOR = "answer-for"  # the look that names the character whose called roll the GM makes


def prompt_fragments(view: AnyView, look: Look) -> list[Fragment]:
    fragments = []
    for prompt in sorted(view.prompts, key=lambda prompt: not prompt.mine):
        context = {"prompt": prompt, "gm": view.seat.is_gm}
        context["opened"] = look.get(ANSWER_FOR, "") == prompt.character
        if prompt.kind == DICE_PROMPT:
            context["body"] = "play/live/prompt.html#dice"
            called_out = view.seat.takes_called_rolls and "total" in prompt.data
            context["total_first"] = called_out
        elif body := own_template(view.ruleset, f"prompts/{prompt.kind}"):
            describe = view.ruleset.screens.prompt
            context |= {**(describe(view, prompt, look) if describe else {}), "body": body}
        else:
            context["body"] = "play/live/prompt.html#plain"
            context["fields"] = fields_of(*prompt_parameters(view, prompt))
        css = f"prompt prompt-{prompt.kind}{' mine' if prompt.mine else ''}"
        fragments.append(Fragment(f"prompt-{prompt.id}", "play/live/prompt.html", context, css))
    if view.waiting_for and not view.seat.is_gm:
        waiting = {"names": view.waiting_for}
        fragments.append(Fragment("waiting", "play/live/prompt.html#waiting", waiting, "waiting"))
    return fragments
