"""Small positions for the Valley's tests."""

from rulesets.valley_of_evil import ruleset
from rulesets.valley_of_evil.cards import PACK
from rulesets.valley_of_evil.state import Accusation
from tests.rulesets.group_play import started

GOOD = "2H 3H 2D 2C 3C"
SECOND = "4H 5H 4D 4C 5C"
THIRD = "6H 7H 6D 6C 7C"
EVIL = "AS 8H 8D 8C 9C"
VERY_EVIL = "2S 3S 9H 9D 10C"


def lay_out(state, hands, drawn, deck):
    """The first player has drawn and is to act. `deck` gives the top cards, in order."""
    for player, hand in zip(state.players, hands, strict=True):
        player.hand, player.drawn = hand.split(), None
    state.active, state.players[0].drawn = state.players[0].id, drawn
    state.deck = deck.split()[::-1]
    state.deck[:0] = [card for card in PACK if card not in state.all_cards()]


def scene(*hands, drawn="KD", deck="KH QH JH 10H AH", suspect=None):
    table = started(ruleset, len(hands))

    def arrange(play):
        state = play.game.state
        state.accusation = Accusation(suspect=suspect, card="AC") if suspect else None
        state.story = []
        lay_out(state, hands, drawn, deck)

    table.arrange(arrange)
    table.log.clear()
    return table


def hand(table, seat):
    return set(table.game.state.player(seat).hand)


def side(table, seat):
    return table.view(seat).state.me.side


def on_offer(table, seat):
    reasons = table.view(seat).reasons()
    return {name for name, reason in reasons.items() if not reason} - {"agree-draw"}
