"""Attack and the Evil Strike, and what the Suspect does about them."""

from pydantic import Field

from rulesets.engine import (
    Choice,
    Choices,
    Model,
    Prompt,
    PromptView,
    Reason,
    Refusal,
    action,
    question,
)
from rulesets.valley_of_evil.cards import Card, is_spade, listed, name_of, of_suit, spendable
from rulesets.valley_of_evil.endings import end_if_decided
from rulesets.valley_of_evil.hands import (
    WithCard,
    card_choices,
    discard_drawn,
    draw,
    keep_drawn,
    pick,
    played_as,
    spend,
)
from rulesets.valley_of_evil.state import Play, Player, Side
from rulesets.valley_of_evil.suspicion import lift_accusation
from rulesets.valley_of_evil.telling import note, remember, tell, whisper
from rulesets.valley_of_evil.turns import (
    begin_action,
    finish_action,
    next_turn,
    paid_with,
    why_not_act,
    why_not_in,
)
from rulesets.valley_of_evil.view import View, me_in


class Defense(WithCard):
    defend: bool | None = Field(None, description="Left out: defend if you can.")


class Replacement(Model):
    keep: bool | None = Field(None, description="Left out: keep the card if you may.")


@action(
    "attack",
    "Attack",
    when=lambda view, actor: why_not_act(view, "diamonds", on_suspect=True),
    choices=paid_with("diamonds"),
    about_turn=True,
)
def attack(play: Play, params: WithCard) -> None:
    player, victim = begin_action(play), play.game.state.suspect
    card = spend(play, player, params.card, "diamonds")
    remember(player.record.attacked, victim)
    deed = f"{player.name} attacks {victim.name}"
    truth = f"{deed} with {played_as(card, 'diamonds')}."
    tell(play, "attack", f"{deed}.", truth, twist=is_spade(card))
    _ask_for_defense(play, f"{player.name} attacks you.")


def spare_spades(hand: list[Card]) -> list[Card]:
    return of_suit(spendable(hand), "spades")


def _why_not_strike(view: View, actor: None) -> Reason:
    if reason := why_not_in(view, "ending"):
        return reason
    return None if spare_spades(me_in(view).hand) else "A Strike takes a spare Spade."


@action(
    "strike",
    "Evil Strike",
    when=_why_not_strike,
    choices=lambda view, actor: card_choices(spare_spades(me_in(view).hand)),
    about_turn=True,
)
def strike(play: Play, params: WithCard) -> None:
    state = play.game.state
    player = state.mover
    card = pick(player, params.card, spare_spades(player.hand), "A Strike takes a spare Spade.")
    spend(play, player, card)
    state.phase, state.striking, player.record.struck = "waiting", True, True
    deed = f"{player.name} makes an Evil Strike on {state.suspect.name}."
    tell(play, "strike", deed, twist=True, tone="bad")
    _ask_for_defense(play, f"{player.name} makes an Evil Strike on you.")


def _ask_for_defense(play: Play, threat: str) -> None:
    text = f"{threat} Discard a Heart, or be eliminated."
    play.ask("defend", text, seat=play.game.state.suspect.id)


def _defenses(view: View, prompt: PromptView) -> Choices:
    fall = Choice(False, "Be eliminated")
    if hearts := spendable(me_in(view).hand, "hearts"):
        return {"defend": [Choice(True, "Defend"), fall], **card_choices(hearts)}
    return {"defend": [fall]}


@question("defend", choices=_defenses)
def defend(play: Play, prompt: Prompt, params: Defense) -> None:
    player, defends = play.game.state.suspect, params.defend
    if defends is None:
        defends = bool(params.card or spendable(player.hand, "hearts"))
    if not defends:
        _eliminate(play, player)
        _finish_blow(play)
        return
    card = spend(play, player, params.card, "hearts")
    truth = f"{player.name} survives with {played_as(card, 'hearts')}."
    tell(
        play,
        "defend",
        f"{player.name} discards a Heart, and survives.",
        truth,
        twist=is_spade(card),
    )
    _draw_replacement(play, player)


def _eliminate(play: Play, player: Player) -> None:
    truth = f"{player.name} is eliminated, and was {player.side.title()}: {listed(player.hand)}."
    tell(play, "death", f"{player.name} is eliminated.", truth, twist=True, tone="bad")
    play.game.state.discards += player.hand
    player.last_hand, player.hand = player.hand, []
    lift_accusation(play)


def _draw_replacement(play: Play, player: Player) -> None:
    player.drawn = draw(play)
    play.ask("replace", f"You draw the {name_of(player.drawn)}.", seat=player.id)


def ways_to_replace(drawn: Card | None, side: Side) -> list[bool]:
    """Whether the card may be kept (True), and whether it may be drawn again (False)."""
    if drawn is None or not is_spade(drawn):
        return [True]
    return [True, False] if side == "evil" else [False]


def _replacements(view: View, prompt: PromptView) -> Choices:
    ways = ways_to_replace(me_in(view).drawn, me_in(view).side)
    return {
        "keep": [Choice(way, "Keep it" if way else "Discard it and draw again") for way in ways]
    }


@question("replace", choices=_replacements)
def replace(play: Play, prompt: Prompt, params: Replacement) -> None:
    player = play.game.state.suspect
    assert player.drawn is not None
    ways, card = ways_to_replace(player.drawn, player.side), name_of(player.drawn)
    keep = ways[0] if params.keep is None else params.keep
    if keep not in ways:
        reason = "You are Good, so you must discard it." if keep else "Only a Spade is drawn again."
        raise Refusal(reason, field="keep")
    if keep:
        keep_drawn(player)
        seeming = f"{player.name} draws a replacement."
        tell(play, "replace", seeming, f"{player.name} draws the {card}.", tone="quiet")
        _finish_blow(play)
    else:
        discard_drawn(play, player)
        seeming = f"{player.name} draws a Spade, and discards it."
        tell(play, "replace", seeming, f"{player.name} draws the {card}, and discards it.")
        _draw_replacement(play, player)


def _finish_blow(play: Play) -> None:
    state = play.game.state
    if state.striking:
        card = draw(play)
        state.mover.hand.append(card)
        whisper(play, state.mover, f"You draw the {name_of(card)}.")
        note(play, f"{state.mover.name} draws the {name_of(card)}.")
    if end_if_decided(play):
        return
    if state.striking:
        next_turn(play)
    else:
        finish_action(play)
