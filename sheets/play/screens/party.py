"""The party tools on the table's page. A dialog is live only for a viewer who has it open."""

from collections.abc import Callable
from typing import TypeAlias

from rulesets.engine import Action, Choices, Document, Look, PartyRules
from rulesets.engine.conversion import rules_of
from rulesets.engine.views import AnyView
from sheets.core.access import Sitting
from sheets.core.screens.forms import fields_of
from sheets.core.screens.fragments import Fragment, Slots
from sheets.play.screens.prompts import ANSWER_FOR
from sheets.play.services import party

Screen: TypeAlias = Callable[[Sitting, Look], Slots]
TEMPLATE = "play/party.html"
HEALTH = ("damage", "heal")


def with_party_tools(screen: Screen) -> Screen:
    def extended(sitting: Sitting, look: Look) -> Slots:
        slots, view = screen(sitting, look), sitting.view
        if not view.ruleset.is_rpg:
            return slots
        rules = view.ruleset.party or PartyRules(overview=lambda character: character.stats)
        opened = look.get("keep-dialog")
        offered = _offered(view, rules)
        if offered:
            buttons = Fragment("party-tools", f"{TEMPLATE}#buttons", {"offered": offered}, "", "li")
            slots["roster"] = [buttons, *slots["roster"]]
        slots["prompts"] = _with_answers(sitting, look, slots["prompts"])
        for name, make in _DIALOGS.items():
            slots[name] = make(view, rules, look) if name == opened and name in offered else []
        return slots

    return extended


def _offered(view: AnyView, rules: PartyRules) -> list[str]:
    party_here, gm = [] if view.solo else view.party, view.seat.is_gm
    offered = {
        "party": gm and not view.solo and any(not one.npc for one in view.characters.values()),
        "call": gm and party_here and rules.call and not rules.call.own_form,
        "give": rules.gifts and view.mine and len(party_here) > (0 if gm else 1),
    }
    return [name for name, on in offered.items() if on]


def _party(view: AnyView, rules: PartyRules, look: Look) -> list[Fragment]:
    members = party.overview(view)
    context = {
        "members": members,
        "labels": [stat["label"] for stat in members[0].stats],
        "meter": view.ruleset.character_rules.meter_label if members[0].meter else "",
        "note": rules.note,
        "states": any(one.meter or one.health or one.conditions for one in members),
        "npcs": [
            (one.id, one.name, one.hidden, "foes" if one.is_foe else "others")
            for one in view.characters.values()
            if one.npc
        ],
        "forms": _forms(view, rules),
    }
    return [Fragment("party-overview", f"{TEMPLATE}#overview", context, "stack")]


def _forms(view: AnyView, rules: PartyRules) -> list[Document]:
    """Actions share a box for a number, or a row if they need nothing. The others get their own.

    Damage and healing have a box apart, since there a plus heals, as it does beside a name.
    """
    forms: dict[str, Document] = {}
    for label, action in rules.for_each.items():
        choices = action.choices(view, view.party[0]) if action.choices and view.party else {}
        field = next(iter(_needed(action, choices)), None)
        shared = field["name"] if field and field["kind"] in ("number", "amount") else action.name
        if action.name in HEALTH:
            shared = "health"
        form = forms.setdefault(shared if field else "", {"field": field, "buttons": []})
        form["buttons"].append((action.name, label))
    if health := forms.get("health"):
        health["buttons"].sort(key=lambda button: HEALTH.index(button[0]))
        health["plus"] = len(health["buttons"]) == len(HEALTH)
    return list(forms.values())


def _needed(action: Action, choices: Choices) -> list[Document]:
    """The fields that must be filled in, and those that say how many."""
    fields = fields_of(action.params, choices)
    return [one for one in fields if one["required"] or one["name"] in ("amount", "quantity")]


def _call(view: AnyView, rules: PartyRules, look: Look) -> list[Fragment]:
    """The first parameter becomes a row of buttons, so that a call takes one tap."""
    assert rules.call is not None
    action = rules.call.action
    first, *others = fields_of(action.params, action.choices(view, None) if action.choices else {})
    tapped = first["kind"] == "select"
    context = {
        "action": action.name,
        "tapped": first if tapped else None,
        "fields": others if tapped else [first, *others],
    }
    return [Fragment("call-form", f"{TEMPLATE}#call", context)]


def _give(view: AnyView, rules: PartyRules, look: Look) -> list[Fragment]:
    givers = {one.id: one for one in view.mine}
    giver = givers.get(look.get("keep-giver") or look.get("focus", ""), view.mine[0])
    context = {
        "giver": giver.id,
        "givers": [(one.id, one.name) for one in givers.values()],
        "gifts": [
            {
                "action": gift.name,
                "label": gift.label,
                "why_not": view.why_not(gift.name, giver),
                "fields": _needed(gift, gift.choices(view, giver) if gift.choices else {}),
            }
            for gift in rules.gifts
        ],
    }
    return [Fragment("give-forms", f"{TEMPLATE}#give", context, "stack")]


_DIALOGS = {"party": _party, "call": _call, "give": _give}


def _with_answers(sitting: Sitting, look: Look, prompts: list[Fragment]) -> list[Fragment]:
    """Each call stays until the GM puts it away, and stands for the questions that it asked."""
    view = sitting.view
    if not (view.seat.is_gm and view.calls):
        return prompts
    hazard = sitting.table.snapshot.game.exploration.hazard
    on_damage_card = hazard.call if hazard and rules_of(view.ruleset).dice_decide else None
    called = {answer.prompt for call in view.calls for answer in call.answers}
    theirs = [one for one in view.prompts if one.id in called and not one.mine]
    cards = [
        Fragment(
            f"answers-{call.id}",
            f"{TEMPLATE}#answers",
            {
                "call": call,
                "waiting": any(one.waiting for one in call.answers),
                "answerable": [one.character for one in theirs],
                "on_damage_card": call.id == on_damage_card,
            },
            "card answers",
        )
        for call in party.calls(view)
    ]
    repeats = {f"prompt-{one.id}" for one in theirs if one.character != look.get(ANSWER_FOR)}
    return cards + [one for one in prompts if one.id not in repeats]
