"""What the board shows: the showdown, your die and your call, and the table."""

from rulesets.bullet_poker.odds import rivals, unbeaten
from rulesets.bullet_poker.view import SeenPlayer, View
from rulesets.engine import Document, Look, Parts, percent
from rulesets.engine.lobby import lobby_context, names


def board(view: View, look: Look) -> Parts:
    seen = view.state
    start = {**lobby_context(view, seen.tally), "long_game": view.options.long_game}
    if seen.phase == "lobby":
        return {"start": start}
    table = {
        "round": seen.round,
        "goal": view.options.goal,
        "calling": seen.phase == "calling",
        "players": [_player(view, one) for one in seen.players],
    }
    if seen.phase == "over":
        return {f"showdown:{seen.round}": _showdown(view), "start": start, "table": table}
    if seen.phase == "showdown":
        return {f"showdown:{seen.round}": _showdown(view), "table": table}
    # A part with a new name arrives afresh, which calls its player back from the log.
    mine = seen.active == view.seat.id
    parts = {"call:mine" if mine else "call": _call(view), "table": table}
    if seen.round > 1:  # for whoever looked away, as the next deal does not wait
        parts["showdown:past"] = {"past": True, "round": seen.round - 1, "shown": _shown(view)}
    return parts


def _whose_turn(view: View) -> Document:
    active = view.state.player(view.state.active)
    return {"mine": view.state.active == view.seat.id, "active": active.name if active else ""}


def _call(view: View) -> Document:
    seen = view.state
    me, others = seen.player(view.seat.id), len(rivals(seen, view.seat.id))
    standing = [one for one in seen.players if one.call == "stand"]
    return {
        **_whose_turn(view),
        "standing": names(standing) if standing else "",
        "die": seen.die,
        "called": me.call if me else None,
        "last_bullet": me is not None and me.bullets == 1,
        "rivals": others,
        "chance": percent(unbeaten(seen.die, others)) if seen.die else "",
        "why_not": view.why_not("stand") if view.seat.role == "player" else "",
    }


def _shown(view: View) -> list[Document]:
    """The lowest die is turned up first, and the winner's last."""
    out = {one.id for one in view.state.players if not one.bullets}
    rising = sorted(view.state.showdown, key=lambda one: one.die)
    return [{**one.model_dump(), "out": one.id in out} for one in rising]


def _showdown(view: View) -> Document:
    winners = [one for one in view.state.players if one.id in view.state.winners]
    return {
        **_whose_turn(view),
        "round": view.state.round,
        "shown": _shown(view),
        "winners": names(winners) if winners else "",
        "shared": len(winners) > 1,
    }


def _player(view: View, player: SeenPlayer) -> Document:
    seen, seat = view.state, view.seats.get(player.id)
    return {
        **player.model_dump(),
        "chambers": [at < player.bullets for at in range(view.options.goal)],
        "me": player.id == view.seat.id,
        "bot": seat is not None and seat.bot,
        "dealer": player.id == seen.dealer,
        "active": player.id == seen.active,
    }
