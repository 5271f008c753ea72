"""Pass: a card offered face down, which is how Evil spreads."""

from pydantic import Field

from rulesets.engine import (
    Choice,
    Choices,
    Model,
    Name,
    Prompt,
    PromptView,
    Reason,
    Refusal,
    action,
    question,
)
from rulesets.valley_of_evil.cards import (
    OPEN_SUITS,
    Card,
    TypedSuit,
    is_spade,
    name_of,
    one_of,
    spendable,
    suit_of,
)
from rulesets.valley_of_evil.endings import end_if_decided
from rulesets.valley_of_evil.hands import WithCard, card_choices, spend, take
from rulesets.valley_of_evil.state import Offer, Play
from rulesets.valley_of_evil.telling import remember, tell, whisper
from rulesets.valley_of_evil.turns import begin_action, begin_turn, named_player, why_not_act
from rulesets.valley_of_evil.view import View, me_in, other_living


class Pass(WithCard):
    target: Name = Field(description="A seat’s id, or a player’s name.")
    suit: TypedSuit | None = Field(
        None, description="What you declare. Left out: the truth, or for a Spade, Hearts."
    )


class Reply(Model):
    accept: bool


def _why_not_pass(view: View, actor: None) -> Reason:
    return why_not_act(view) or ("You have just passed." if view.state.passed else None)


def _pass_choices(view: View, actor: None) -> Choices:
    choices = card_choices(spendable(me_in(view).hand))
    choices["target"] = [Choice(one.id, one.name) for one in other_living(view)]
    if me_in(view).side == "evil":
        choices["suit"] = [Choice(suit, suit.title()) for suit in OPEN_SUITS]
    return choices


@action("pass", "Pass", when=_why_not_pass, choices=_pass_choices, about_turn=True)
def pass_card(play: Play, params: Pass) -> None:
    target, player = named_player(play, params.target), begin_action(play)
    card = take(player, params.card)
    real = suit_of(card)
    suit = params.suit or ("hearts" if real == "spades" else real)
    if suit != real and player.side == "good":
        raise Refusal(f"Only Evil may lie: that card is {one_of(real)}.", field="suit")
    play.game.state.offer = Offer(to=target.id, suit=suit, card=card)
    tell(
        play,
        "pass",
        f"{player.name} offers {target.name} a card, and calls it {one_of(suit)}.",
        f"{player.name} offers {target.name} the {name_of(card)}, and calls it {one_of(suit)}.",
        twist=suit != real,
    )
    play.ask(
        "offer", f"{player.name} offers you a card, and calls it {one_of(suit)}.", seat=target.id
    )


def _replies(view: View, prompt: PromptView) -> Choices:
    return {"accept": [Choice(True, "Accept it"), Choice(False, "Reject it")]}


@question("offer", choices=_replies)
def reply(play: Play, prompt: Prompt, params: Reply) -> None:
    state, offer = play.game.state, play.game.state.offer
    assert offer is not None
    passer, player = state.mover, state.player(offer.to)
    if not params.accept:
        state.discards.append(offer.card)
        state.offer = None
        tell(play, "reject", f"{player.name} rejects the card. It is discarded unseen.")
        begin_turn(play, passer, passed=True)
        return
    turned = player.side == "good" and is_spade(offer.card)
    offer.accepted = True
    player.hand.append(offer.card)
    remember(player.record.accepted_from, passer)
    if suit_of(offer.card) != offer.suit:
        remember(player.notes.evil, passer)
    if is_spade(offer.card):
        remember(passer.notes.evil, player)
    truth = f"{player.name} accepts the card, and turns Evil." if turned else ""
    tell(play, "accept", f"{player.name} accepts the card.", truth, twist=turned)
    news = f"It is the {name_of(offer.card)}." + (" You are Evil now." if turned else "")
    whisper(play, player, news)
    play.ask("discard", f"{news} Discard a different card.", seat=player.id)


def exchangeable(hand: list[Card], received: Card | None) -> list[Card]:
    return [card for card in spendable(hand) if card != received]


def _discards(view: View, prompt: PromptView) -> Choices:
    return card_choices(exchangeable(me_in(view).hand, me_in(view).received))


@question("discard", choices=_discards)
def discard(play: Play, prompt: Prompt, params: WithCard) -> None:
    state, offer = play.game.state, play.game.state.offer
    assert offer is not None
    if params.card == offer.card:
        raise Refusal("You must keep the card that you accepted.", field="card")
    player = state.player(offer.to)
    card = spend(play, player, params.card or exchangeable(player.hand, offer.card)[0])
    state.offer = None
    truth = f"{player.name} discards the {name_of(card)}."
    tell(play, "discard", f"{player.name} discards a different card.", truth)
    if not end_if_decided(play):
        begin_turn(play, state.mover, passed=True)
