"""How Evil each of the others looks to a bot: above 0 is worse than average."""

from rulesets.valley_of_evil.cards import of_suit
from rulesets.valley_of_evil.view import SeenPlayer, View, me_in, other_living

CERTAIN = 100.0


def hunches(view: View) -> dict[str, float]:
    players = view.state.players
    proven = {*me_in(view).notes.evil, *(one.id for one in players if one.record.struck)}
    turns = sum(one.record.acted + one.record.avoided for one in players)
    usual = sum(one.record.avoided for one in players) / max(turns, 1)
    return {
        one.id: CERTAIN if one.id in proven else _hunch(view, one, proven, usual)
        for one in other_living(view)
    }


def _hunch(view: View, player: SeenPlayer, proven: set[str], usual_avoidance: float) -> float:
    record = player.record
    # Evil keeps the Spades that it draws, so it avoids corruption less often than Good must.
    hunch = 0.6 * (usual_avoidance * (record.acted + record.avoided) - record.avoided)
    if sighting := me_in(view).notes.tests.get(player.id):
        # Good hides a Diamond and Evil a Spade, so a Diamond on show is a bad sign.
        hunch += 1.0 if of_suit(sighting.cards, "diamonds") else -0.7
    hunch += 2.0 * bool(proven.intersection(record.accepted_from))
    hunch += 0.5 * (view.seat.id in record.attacked)
    return hunch - 1.0 * bool(proven.intersection(record.attacked))
