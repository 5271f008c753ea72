"""The deal, and the frame of a turn: draw, avoid corruption or act, end."""

from collections.abc import Callable

from rulesets.engine import Choices, Reason, Refusal, action
from rulesets.engine.lobby import after, names, why_not_start
from rulesets.valley_of_evil.cards import (
    HAND,
    PACK,
    OpenSuit,
    is_spade,
    listed,
    name_of,
    of_suit,
    one_of,
    spendable,
)
from rulesets.valley_of_evil.hands import (
    WithCard,
    card_choices,
    discard_drawn,
    draw,
    keep_drawn,
    spend,
)
from rulesets.valley_of_evil.state import Play, Player, State
from rulesets.valley_of_evil.telling import note, tell, whisper
from rulesets.valley_of_evil.view import View, me_in, running


@action("start", "Start the game", who="host", when=why_not_start)
def start(play: Play) -> None:
    game, shuffled = play.game, play.chance.shuffled
    spade = play.chance.choice(of_suit(PACK, "spades"))
    clean = shuffled([card for card in PACK if not is_spade(card)])
    dealt = shuffled([spade, *clean[: HAND * len(game.players) - 1]])
    players = [
        Player(id=seat.id, name=seat.name, hand=dealt[HAND * at : HAND * (at + 1)])
        for at, seat in enumerate(game.players)
    ]
    deck = shuffled([card for card in PACK if card not in dealt])
    game.state = State(players=players, deck=deck, tally=game.state.tally)
    number = game.state.tally.games + 1
    play.say("start", f"Game {number}: {names(players)} enter the Valley. One of them is Evil.")
    for player in players:
        whisper(play, player, f"You are {player.side.title()}. You hold: {listed(player.hand)}.")
    villain = next(one for one in players if one.side == "evil")
    note(play, f"{villain.name} is dealt the {name_of(spade)}, and begins as Evil.", twist=True)
    begin_turn(play, play.chance.choice(players))


def lapse_votes(play: Play) -> None:
    """A vote for a draw is about the game as it stood."""
    if play.game.state.for_draw:
        play.game.state.for_draw = []
        play.say("draw", "Play has gone on, so the votes for a draw lapse.", tone="quiet")


def begin_turn(play: Play, player: Player, *, passed: bool = False) -> None:
    state = play.game.state
    # Bots play on at once, which would leave people no time to vote.
    if (last := play.game.seats.get(state.active)) and not last.bot:
        lapse_votes(play)
    state.turn += 1
    state.phase, state.active, state.passed, state.striking = "acting", player.id, passed, False
    player.drawn = draw(play)


def next_turn(play: Play) -> None:
    state = play.game.state
    begin_turn(play, next(one for one in after(state.players, state.active) if one.alive))


def begin_action(play: Play) -> Player:
    state = play.game.state
    state.phase = "waiting"
    state.mover.record.acted += 1
    keep_drawn(state.mover)
    return state.mover


def finish_action(play: Play) -> None:
    """Whenever the table can see that a Strike is possible, Good must end the turn by hand too."""
    state = play.game.state
    if state.accusation and state.accusation.suspect != state.active:
        state.phase = "ending"
    else:
        next_turn(play)


def why_not_playing(view: View, actor: None = None) -> Reason:
    if not running(view):
        return "No game is being played."
    if view.state.me is None:
        return "You will be dealt in at the rematch."
    return None if view.state.me.alive else "You have been eliminated."


def why_not_in(view: View, phase: str) -> Reason:
    seen = view.state
    if reason := why_not_playing(view):
        return reason
    if seen.active != view.seat.id:
        return f"It is {seen.player(seen.active).name}’s turn."
    if seen.phase == "waiting":
        return f"The table is waiting for {names(map(seen.player, seen.asked))}."
    if seen.phase != phase:
        return "Take your action first." if phase == "ending" else "You have taken your action."
    return None


def why_not_act(view: View, suit: OpenSuit | None = None, *, on_suspect: bool = False) -> Reason:
    if reason := why_not_in(view, "acting"):
        return reason
    me = me_in(view)
    if me.side == "good" and me.drawn and is_spade(me.drawn):
        return "You drew a Spade: you must discard it."
    if on_suspect and view.state.suspect is None:
        return "There is no Suspect."
    if on_suspect and view.state.suspect == view.seat.id:
        return "You are the Suspect."
    return f"You need {one_of(suit)}." if suit and not spendable(me.hand, suit) else None


def paid_with(suit: OpenSuit | None) -> Callable[[View, None], Choices]:
    return lambda view, actor: card_choices(spendable(me_in(view).hand, suit))


def named_player(play: Play, target: str) -> Player:
    """Another living player, by seat or by name."""
    players, name = play.game.state.players, target.casefold()
    found = [one for one in players if one.id == target]
    found = found or [one for one in players if one.name.casefold() == name]
    if not found:
        raise Refusal(f"Nobody called {target} is in this game.", field="target")
    if len(found) > 1:
        raise Refusal(f"Several players are called {target}. Give a seat’s id.", field="target")
    if found[0].id == play.seat.id:
        raise Refusal("Choose somebody other than yourself.", field="target")
    if not found[0].alive:
        raise Refusal(f"{found[0].name} has been eliminated.", field="target")
    return found[0]


def _why_not_avoid(view: View, actor: None) -> Reason:
    if reason := why_not_in(view, "acting"):
        return reason
    me = me_in(view)
    may = me.side == "evil" or (me.drawn and is_spade(me.drawn))
    return None if may else "You did not draw a Spade."


@action("avoid", "Avoid corruption", when=_why_not_avoid, about_turn=True)
def avoid(play: Play) -> None:
    player = play.game.state.mover
    player.record.avoided += 1
    card, feigned = discard_drawn(play, player), player.side == "evil"
    did = "pretends to avoid corruption" if feigned else "avoids corruption"
    tell(
        play,
        "avoid",
        f"{player.name} discards the card they drew, to avoid corruption.",
        f"{player.name} {did}, and discards the {name_of(card)}.",
        twist=feigned,
    )
    next_turn(play)


@action(
    "skip",
    "Skip",
    when=lambda view, actor: why_not_act(view),
    choices=paid_with(None),
    about_turn=True,
)
def skip(play: Play, params: WithCard) -> None:
    player = begin_action(play)
    card = spend(play, player, params.card)
    truth = f"{player.name} skips, and discards the {name_of(card)}."
    tell(play, "skip", f"{player.name} skips, and discards a card.", truth)
    finish_action(play)


@action(
    "end-turn", "End the turn", when=lambda view, actor: why_not_in(view, "ending"), about_turn=True
)
def end_turn(play: Play) -> None:
    play.say("turn", f"{play.game.state.mover.name} ends their turn.", tone="quiet")
    next_turn(play)
