"""The seats, and those who wait to be let in."""

from rulesets.engine import Document, Look
from sheets.core.access import Sitting
from sheets.core.screens.fragments import Fragment
from sheets.core.state import Member
from sheets.seats.services import claims, seats
from sheets.seats.state import locked_seats


def seats_fragment(sitting: Sitting) -> Fragment:
    table, me = sitting.table, sitting.seat
    everyone = [member.seat for member in table.members.values()]
    facts = {
        "table": table.id,
        "me": me,
        "rpg": table.ruleset.is_rpg,
        "bots": table.ruleset.bot is not None,
        "room": seats.has_room_for_a_player(table),
        "has_word": table.members[me.id].has_word,
        "locked": me.id in locked_seats(table),
        # The QR code that a returning player scans is in this dialog, which covers the prompts.
        "claims": _claims(sitting) if me.host else [],
    }
    playing = [seat.id for seat in everyone if seats.playing_now(table, seat)] if me.host else []
    return table.keeper.kept(me.id, _drawn_seats, facts, table.members, playing)


def _drawn_seats(facts: Document, members: dict[str, Member], playing: list[str]) -> Fragment:
    listed = [
        {
            **vars(member.seat),
            "guest": member.user_id is None and not member.tv,
            "tv": member.tv,
            "playing": member.seat.id in playing,
        }
        for member in members.values()
    ]
    return Fragment("seats", "seats/live/seats.html", {**facts, "seats": listed})


def _claims(sitting: Sitting) -> list[Document]:
    return [
        {"id": claim.id, "name": sitting.table.seat(claim.seat_id).name, "number": claim.number}
        for claim in claims.shown_to(sitting.table, sitting.seat)
    ]


def seat_prompts(sitting: Sitting, look: Look) -> list[Fragment]:
    """Who wants their seat back, and what stands between this seat and its own play."""
    table, me, fragments = sitting.table, sitting.seat, []
    for claim in _claims(sitting):
        context = {"table": table.id, "host": me.host, **claim}
        template = "seats/live/claim.html"
        fragments.append(Fragment(f"claim-{claim['id']}", template, context, "prompt mine"))
    own = {"table": table.id, "seat": me.id}
    if me.bot:
        fragments.append(Fragment("bot-plays", "seats/live/bot.html", own, "prompt mine"))
    is_locked = me.id in locked_seats(table) and not table.members[me.id].has_word
    if is_locked and "keep-locked" not in look:
        fragments.append(Fragment("unlock", "seats/live/unlock.html", own, "part card"))
    return fragments


def lobby_fragments(sitting: Sitting) -> list[Fragment]:
    """For a microgame between games: who is here, and how to get more."""
    ruleset, view = sitting.table.ruleset, sitting.view
    if ruleset.players[1] == 1 or (ruleset.running and ruleset.running(view)):
        return []
    context = {
        "table": sitting.table.id,
        "host": sitting.seat.host,
        "bots": ruleset.bot is not None,
        "range": ruleset.players,
        "players": [seat for seat in view.seats.values() if seat.role == "player"],
    }
    return [Fragment("lobby", "seats/live/lobby.html", context, "part card")]
