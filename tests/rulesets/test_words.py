"""Whatever is typed in whichever box, a game answers in sentences and in its screens' words."""

import re

import pytest

from rulesets.engine import Dice, Refusal
from rulesets.engine.conformance import RandomPlayer
from rulesets.engine.conformance.trial import set_table
from rulesets.engine.perform import perform
from rulesets.engine.registry import all_rulesets

TYPED = ["", " ", "2d6", "1d", "lots", "-1", "1.5", "+3", "x" * 3000, -1, 0, 10**7, 1.5, None]
SENTENCE = r"(?s)([^a-z]|two words).*[.?!]”?"  # the random player gives that name
JARGON = re.compile(
    r"""
    ^[a-z_.\d]+:\s | \b[a-z]+_[a-z]+\b | \b[a-z]{2,}\.[a-z]{2,}\b  # the name or path of a field
    | \b(True|False|None)\b | "[a-z-]+" | \s'[^']+'
    | (?i:valid\ (integer|string|number|boolean|list|dictionary) | unable\ to\ parse
        | (input|string|list|value)\ should | value\ error | field\ required | should\ match)
    """,
    re.VERBOSE,
)


def mistyped(params, dice):
    """The parameters with one box filled in wrongly, or left empty."""
    if not params:
        return params
    name = dice.choice(list(params))
    if isinstance(params[name], dict):
        return {**params, name: mistyped(params[name], dice)}
    typed = dice.choice(TYPED)
    others = {key: value for key, value in params.items() if key != name}
    return others if typed is None else {**others, name: typed}


def heard_in_play(ruleset, seed, moves):
    now, dice = set_table(ruleset, seed), Dice(seed)
    player = RandomPlayer(dice)
    for _ in range(moves):
        seat = dice.choice([one for one in now.game.seats.values() if one.role != "onlooker"])
        view = now.view(seat)
        if (offer := player.choose(view)) is None:
            continue
        request = player.request(view, offer)
        slips = [
            request.model_copy(update={"params": mistyped(request.params, dice)}) for _ in "ab"
        ]
        for sent in [*slips, request]:
            try:
                outcome = perform(now, seat, sent, dice)
            except Refusal as refusal:
                yield sent.action, str(refusal), True
                continue
            for event in outcome.events:
                yield sent.action, f"{event.text} {event.detail}", False
            if sent is request:
                now = outcome.snapshot


@pytest.mark.parametrize("ruleset", all_rulesets(), ids=lambda one: one.id)
def test_no_message_holds_a_fields_name_or_a_validators_words(ruleset):
    heard = [one for seed in range(4) for one in heard_in_play(ruleset, seed, 120)]
    assert any(refused for _, _, refused in heard)
    faults = {
        f"{action}: {text[:200]}"
        for action, text, refused in heard
        if JARGON.search(text) or (refused and not re.fullmatch(SENTENCE, text))
    }
    assert not faults, "\n".join(sorted(faults))
