"""How counters and clocks move."""

from rulesets.engine.clocks import MAX_DUE, Clock, Pace
from rulesets.engine.events import GM_ONLY, Tone
from rulesets.engine.play import AnyPlay
from rulesets.engine.ruleset import Ruleset


def has_rounds(ruleset: Ruleset) -> bool:
    return ruleset.fights is not None or "new-round" in ruleset.action_named


def tick_with_rounds(play: AnyPlay) -> None:
    """Any game begins a round by saying so, whether or not it has a turn order."""
    if play.game.clocks:
        pass_time(play, "round", sum(event.kind == "round" for event in play.events))


def pass_time(play: AnyPlay, pace: Pace, passed: int) -> None:
    for clock in play.game.clocks:
        if passed and clock.ticks == pace and not _has_stopped(clock):
            steps, clock.waited = divmod(clock.waited + passed, clock.every)
            if steps:
                move(play, clock, steps if clock.size else -steps)


def _has_stopped(clock: Clock) -> bool:
    return clock.is_over and not (clock.size and clock.wandering)


def move(play: AnyPlay, clock: Clock, by: int, who: str = "") -> None:
    """A clock that calls for wandering rolls does so as it fills, and starts again.

    A counter calls for one with each step down.
    """
    before, after = clock.value, max(0, clock.value + by)
    if clock.size is None:
        clock.value, calls = after, max(0, before - after)
    elif clock.wandering:
        calls, clock.value = divmod(after, clock.size)
    else:
        clock.value, calls = min(after, clock.size), 0
    detail = f"{who} changed it from {before}." if who else ""
    if clock.is_over:
        clock.waited = 0
        tell(
            play,
            clock,
            f"{clock.name}: {'time is up' if clock.size else 'none left'}.",
            "bad",
            detail,
        )
    elif not (clock.size and calls):
        tell(play, clock, f"{clock.name}: {clock.reading}.", "" if who else "quiet", detail)
    if clock.wandering and calls:
        clock.due = min(MAX_DUE, clock.due + calls)
        rolls = "a wandering roll" if calls == 1 else f"{calls} wandering rolls"
        play.say("wandering", f"{clock.name}: time for {rolls}.", to=GM_ONLY)


def tell(play: AnyPlay, clock: Clock, text: str, tone: Tone = "", detail: str = "") -> None:
    data = {"clock": clock.id, "value": clock.value}
    play.say(
        "clock", text, tone=tone, detail=detail, data=data, to=GM_ONLY if clock.secret else None
    )
