"""Deals afresh all that one seat cannot see, so that tests can show that none of it leaks."""

from rulesets.engine import Dice, Seat
from rulesets.valley_of_evil.cards import HAND, PACK, Card, is_spade
from rulesets.valley_of_evil.state import Game, Notes, Sighting, State


def redraw(game: Game, seat: Seat, dice: Dice) -> None:
    state = game.state
    if state.phase in ("lobby", "over"):
        return
    others = [one for one in state.players if one.id != seat.id]
    _swap_unseen_cards(state, seat.id, dice)
    while all(one.side == "evil" for one in state.living):  # that game would be over
        _swap_unseen_cards(state, seat.id, dice)
    for player in others:
        about = dice.choice(state.players).id
        sighting = Sighting(turn=state.turn, cards=dice.shuffled(PACK)[: HAND - 1])
        player.notes = Notes(evil=[about][: dice.below(2)], tests={about: sighting})
        if not player.alive:
            player.last_hand = dice.shuffled(PACK)[:HAND]
    state.story = [(0, dice.new_id(), False) for _ in range(dice.d(6))]


def _swap_unseen_cards(state: State, seat_id: str, dice: Dice) -> None:
    known = {state.pledges.get(seat_id)}
    for player in state.players:
        if player.id == seat_id:
            known |= {*player.hand, player.drawn}
    unseen = [card for card in PACK if card not in known]
    pledged = [card for card in unseen if card in state.pledges.values()]
    # Sorting keeps the shuffle within each kind, and no Spade may land in the Quest.
    pile = sorted(dice.shuffled(unseen), key=is_spade)
    pile[len(pledged) :] = dice.shuffled(pile[len(pledged) :])
    swaps = dict(zip(pledged + [card for card in unseen if card not in pledged], pile, strict=True))

    def swap(card: Card) -> Card:
        return swaps.get(card, card)

    state.deck = list(map(swap, state.deck))
    state.discards = list(map(swap, state.discards))
    state.pledges = {key: card and swap(card) for key, card in state.pledges.items()}
    for player in state.players:
        player.hand = list(map(swap, player.hand))
        player.drawn = player.drawn and swap(player.drawn)
    for holder in (state.accusation, state.offer):
        if holder:
            holder.card = swap(holder.card)
