"""A trap in two taps: the first calls the roll, and the second hurts those who failed."""

from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from django.utils.translation import gettext as _
from pydantic import Field

from rulesets.engine import GM_ONLY, Dice, Event, Malformed, Model, Refusal, Request, Seat
from rulesets.engine.answering import keep_calls
from rulesets.engine.conversion import call_check, convert_harm, deal_harm
from rulesets.engine.documents import differences
from rulesets.engine.exploration import Hazard
from rulesets.engine.foreign import Check, Harm
from rulesets.engine.game import AnyCharacter, AnyGame
from rulesets.engine.perform import change, perform
from rulesets.engine.play import AnyPlay
from rulesets.engine.rpg.calls import WhichCall, roll_for_the_rest
from rulesets.engine.views import Snapshot
from sheets.adventures.running.acting import Doing, do


class Harming(Model):
    victim: str | None = Field(
        None,
        description="A character's id. Left out, those who have yet to roll do so, and it "
        "hurts those who fail; or everyone, if no roll avoids it.",
    )
    override: bool = Field(False, description="Hurt the `victim` although the rules object.")


class Unsaid(Malformed):
    """The game's call needs something that the text does not say, such as which dice."""


class Exposed(NamedTuple):
    character: AnyCharacter
    # "open" is where the dice do not decide: there was no roll, or the game leaves it to the GM.
    fate: Literal["waiting", "failed", "passed", "open"]


def call(play: AnyPlay, check: Check, harm: Harm | None, more: dict[str, object]) -> None:
    if not play.game.company:
        raise Refusal(_("There is nobody to roll yet. Add a character first."))
    if not more.keys().isdisjoint(("play", "check", "harm")):
        raise Malformed(_("The game’s call has no such parameter."), field="call")
    earlier = {prompt.id for prompt in play.game.prompts}
    try:
        call_check(play, check, harm, **more)
    except Malformed as problem:
        raise Unsaid(str(problem), field=problem.field) from None
    if harm:
        if replaced := play.game.exploration.hazard:
            finish(play, replaced)
        asked = (prompt.id for prompt in play.game.prompts if prompt.id not in earlier)
        play.game.exploration.hazard = Hazard(harm=harm, call=next(asked, ""))


def exposed_to(game: AnyGame, hazard: Hazard) -> list[Exposed]:
    """Those whom it may still hurt."""
    called = next((one for one in game.calls if one.id == hazard.call), None)
    if called is None:
        return [Exposed(one, "open") for one in game.company if one.id not in hazard.settled]
    fates: dict[bool | None, Literal["failed", "passed", "open"]]
    fates = {False: "failed", True: "passed", None: "open"}
    return [
        Exposed(game.characters[one.character], "waiting" if one.waits_on else fates[one.success])
        for one in called.answers
        if one.character not in hazard.settled
    ]


def hurt(table_id: str, seat_id: str, asked: Harming, *, key: str = "") -> list[Event]:
    def deed(doing: Doing) -> list[Event]:
        before = doing.table.snapshot
        hazard = before.game.exploration.hazard
        if hazard is None or asked.victim in hazard.settled:
            raise Refusal(_("That damage has been dealt already."))
        if asked.victim is None:
            return doing.run(partial(_hurt_all, before.game))
        # As the game's own action, so that the GM can override it, or roll real dice for it.
        settled = change(before, doing.seat, partial(_single_out, asked.victim), Dice())
        step = convert_harm(before.ruleset, hazard.harm)
        if step is None:
            return doing.record(settled)
        request = Request(
            action=step.action,
            actor=asked.victim,
            params=dict(step.params),
            override=asked.override,
        )
        hit = perform(settled.snapshot, doing.seat, request, Dice())
        changes = differences(before.image, hit.snapshot.image)
        return doing.record(replace(hit, events=settled.events + hit.events, changes=changes))

    return do(table_id, seat_id, "deal-harm", key, deed)


def _single_out(victim_id: str, play: AnyPlay) -> None:
    _settle(play, [play.character(victim_id, "victim")], [])


def _hurt_all(before: AnyGame, play: AnyPlay) -> None:
    """Whoever the rules protect for now stays on the card, so that the others' rolls stand."""
    hazard = play.game.exploration.hazard
    assert hazard is not None
    if hazard.call:
        failed, passed = _decided(before, play, hazard)
    else:
        failed, passed = [one.character for one in exposed_to(play.game, hazard)], []
    now = Snapshot(play.ruleset, play.game)
    exposed = [*failed, *(passed if hazard.harm.half_on_success else ())]
    spared = {one.id: why for one in exposed if (why := _objection(now, play.seat, hazard, one))}
    if spared and not play.events and len(spared) == len(failed) + len(passed):
        raise Refusal(
            _("%(reason)s Tap a name to go past that.") % {"reason": " ".join(spared.values())}
        )
    for reason in spared.values():
        play.say("spared", reason, to=GM_ONLY)
    failed, passed = ([one for one in some if one.id not in spared] for some in (failed, passed))
    _settle(play, failed, passed)
    deal_harm(play, hazard.harm, failed, passed)


def _objection(now: Snapshot, gm: Seat, hazard: Hazard, victim: AnyCharacter) -> str:
    def trial(play: AnyPlay) -> None:
        deal_harm(play, hazard.harm, [play.game.characters[victim.id]])

    try:
        change(now, gm, trial, Dice())
    except Refusal as refusal:
        return str(refusal)
    return ""


def _settle(play: AnyPlay, failed: list[AnyCharacter], passed: list[AnyCharacter]) -> None:
    hazard = play.game.exploration.hazard
    assert hazard is not None
    hazard.settled += [one.id for one in (*failed, *passed)]
    if not exposed_to(play.game, hazard):
        finish(play, hazard)
    if failed or passed:
        names = ", ".join(one.name for one in failed) or "nobody"
        play.say("hazard", f"Caught: {names}.", about=failed, tone="quiet")


def _decided(
    before: AnyGame, play: AnyPlay, hazard: Hazard
) -> tuple[list[AnyCharacter], list[AnyCharacter]]:
    """Those who failed and those who passed, once all have rolled who can."""
    called = next((one for one in play.game.calls if one.id == hazard.call), None)
    if called is None:
        raise Refusal(_("The answers have been put away. Choose who is hurt."), field="victim")
    if any(one.waits_on == one.prompt for one in called.answers):
        roll_for_the_rest.apply(play, params=WhichCall(call=called.id))
        keep_calls(before, play)
    exposed = exposed_to(play.game, hazard)
    if not play.events and not any(one.fate in ("failed", "passed") for one in exposed):
        raise Refusal(_("The dice have not decided this. Choose who is hurt."), field="victim")
    return (
        [one.character for one in exposed if one.fate == "failed"],
        [one.character for one in exposed if one.fate == "passed"],
    )


def is_spent(game: AnyGame, hazard: Hazard) -> bool:
    """Whether nobody is still owed its damage."""
    owed = {"waiting", "failed", *(["passed"] if hazard.harm.half_on_success else [])}
    owed |= set() if hazard.settled else {"open"}
    return not any(one.fate in owed for one in exposed_to(game, hazard))


def finish(play: AnyPlay, hazard: Hazard) -> None:
    """Its answers go with it, since the log has them."""
    game = play.game
    game.exploration.hazard = None
    game.calls = [one for one in game.calls if one.id != hazard.call or one.is_open]
