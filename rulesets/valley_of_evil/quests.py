"""The Quest: everyone adds a card in secret, and the game may end on it."""

from rulesets.engine import Choices, Prompt, PromptView, action, question
from rulesets.valley_of_evil.cards import Card, in_order, is_spade, listed, name_of, suit_of
from rulesets.valley_of_evil.endings import end_game
from rulesets.valley_of_evil.hands import WithCard, card_choices, pick, played_as, spend
from rulesets.valley_of_evil.state import Play, Quest, Side
from rulesets.valley_of_evil.telling import note, tell, whisper
from rulesets.valley_of_evil.turns import begin_action, finish_action, paid_with, why_not_act
from rulesets.valley_of_evil.view import View, me_in


@action(
    "quest",
    "Quest",
    when=lambda view, actor: why_not_act(view, "hearts"),
    choices=paid_with("hearts"),
    about_turn=True,
)
def quest(play: Play, params: WithCard) -> None:
    player = begin_action(play)
    card = spend(play, player, params.card, "hearts")
    deed = f"{player.name} calls a Quest"
    truth = f"{deed} with {played_as(card, 'hearts')}."
    tell(play, "quest", f"{deed}.", truth, twist=is_spade(card))
    for one in play.game.state.living:
        called = "You call a Quest" if one is player else deed
        play.ask("pledge", f"{called}. Add one card to it.", seat=one.id)


def pledgeable(hand: list[Card]) -> list[Card]:
    return in_order(card for card in hand if not is_spade(card))


def _pledges(view: View, prompt: PromptView) -> Choices:
    cards = pledgeable(me_in(view).hand)
    return card_choices(cards) if cards else {}


@question("pledge", choices=_pledges)
def pledge(play: Play, prompt: Prompt, params: WithCard) -> None:
    state = play.game.state
    player = state.player(prompt.seat)
    card, allowed = params.card, pledgeable(player.hand)
    if card or allowed:
        card = pick(player, card, allowed, "A Spade cannot be added to a Quest.")
        player.hand.remove(card)
    state.pledges[player.id] = card
    play.say("pledge", f"{player.name} is ready.", tone="quiet")
    if len(state.pledges) == len(state.living):
        _show(play)


def quest_winner(cards: list[Card], party: int) -> Side | None:
    suits = {suit_of(card) for card in cards}
    if suits == {"hearts"} and len(cards) == party:
        return "good"
    return "evil" if suits == {"clubs"} else None


def _show(play: Play) -> None:
    state = play.game.state
    pledges = [(one, state.pledges[one.id]) for one in state.living]
    givers = [one for one, card in pledges if card]
    # Sorted, the cards say no more of who added them than if they were shuffled.
    cards = in_order(card for _, card in pledges if card)
    state.pledges = {}
    state.last_quest = Quest(turn=state.turn, cards=cards, party=len(pledges))
    play.say("reveal", f"The Quest shows: {listed(cards)}.", data={"cards": cards})
    added = [
        f"{one.name} adds {f'the {name_of(card)}' if card else 'nothing'}" for one, card in pledges
    ]
    note(play, f"{'; '.join(added)}.", twist=True)
    if winner := quest_winner(cards, len(pledges)):
        for player, card in pledges:  # so that the hands are shown as they were
            player.hand += [card] if card else []
        end_game(play, winner, f"The Quest was all {suit_of(cards[0]).title()}.")
        return
    play.say("quest", "Nobody wins the Quest. Its cards are dealt back.", tone="quiet")
    back = dict(zip([one.id for one in givers], play.chance.shuffled(cards), strict=True))
    for player in state.living:
        card = back.get(player.id)
        player.hand += [card] if card else []
        whisper(play, player, f"You get {f'the {name_of(card)}' if card else 'nothing'} back.")
    finish_action(play)
