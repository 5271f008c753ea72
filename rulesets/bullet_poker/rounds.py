"""Start, deal, stand or fold, and the showdown."""

from pydantic import Field

from rulesets.bullet_poker.state import SIDES, Call, Player, Shown, State
from rulesets.bullet_poker.view import Play, View, running
from rulesets.engine import Model, Reason, action
from rulesets.engine.lobby import after, names, why_not_start


class Start(Model):
    long_game: bool | None = Field(
        None, description="Start with 2 Bullets and win at 5. Left out: as in the last game."
    )


@action("start", "Start the game", who="host", when=why_not_start)
def start(play: Play, params: Start) -> None:
    game, options = play.game, play.game.options
    if params.long_game is not None:
        options.long_game = params.long_game
    players = [Player(id=seat.id, name=seat.name, bullets=options.stake) for seat in game.players]
    game.state = State(
        players=players, dealer=play.chance.choice(players).id, tally=game.state.tally
    )
    number = game.state.tally.games + 1
    play.say("start", f"Game {number}: {names(players)} play to {options.goal} Bullets.")
    _deal(play)


def _why_not_now(view: View, phase: str) -> Reason:
    if not running(view):
        return "No game is being played."
    me, active = view.state.player(view.seat.id), view.state.player(view.state.active)
    assert active is not None
    if me is None:
        return "You will be dealt in at the rematch."
    if not me.bullets:
        return "You are out of Bullets."
    if active is not me:
        return f"It is {active.name}’s turn."
    if view.state.phase != phase:
        return "Stand or fold first." if phase == "showdown" else "Deal the next round first."
    return None


def _why_not_call(view: View, actor: None) -> Reason:
    return _why_not_now(view, "calling")


@action("deal", "Deal", when=lambda view, actor: _why_not_now(view, "showdown"), about_turn=True)
def deal(play: Play) -> None:
    _deal(play)


@action("stand", "Stand", when=_why_not_call, about_turn=True)
def stand(play: Play) -> None:
    _call(play, "stand")


@action("fold", "Fold", when=_why_not_call, about_turn=True)
def fold(play: Play) -> None:
    _call(play, "fold")


def _deal(play: Play) -> None:
    state = play.game.state
    state.phase = "calling"
    state.round += 1
    for player in state.players:
        player.call = None
        player.die = play.chance.d(SIDES) if player.bullets else None
    play.say("round", f"Round {state.round}: {state.still_in[0].name} deals.", tone="quiet")


def _call(play: Play, call: Call) -> None:
    state, player = play.game.state, play.game.state.active
    assert player is not None
    player.call = call
    play.say(call, f"{player.name} {call}s.")
    if state.active is None:
        _show_down(play)
        _end_round(play)


def _show_down(play: Play) -> None:
    state = play.game.state
    stood = [(one, one.die) for one in state.still_in if one.call == "stand" and one.die]
    highest = max((die for _, die in stood), default=0)
    state.showdown = [
        Shown(id=one.id, name=one.name, die=die, won=die == highest) for one, die in stood
    ]
    if not stood:
        play.say("showdown", "Everyone folds. Nothing changes.", tone="quiet")
    for player, die in stood:
        won = die == highest
        player.bullets += 1 if won else -1
        play.say(
            "showdown",
            f"{player.name} shows a {die} and {'gains' if won else 'loses'} a Bullet.",
            data={"seat": player.id, "die": die},
            tone="good" if won else "bad",
        )
    for player, _ in stood:
        if not player.bullets:
            play.say("out", f"{player.name} is out.", tone="bad")


def _end_round(play: Play) -> None:
    state, goal = play.game.state, play.game.options.goal
    left = state.still_in
    winners = left if len(left) == 1 else [one for one in left if one.bullets >= goal]
    if not winners:
        state.phase = "showdown"
        state.dealer = next(one for one in after(state.players, state.dealer) if one.bullets).id
        return
    state.phase = "over"
    state.winners = [one.id for one in winners]
    state.tally.record(state.players, state.winners)
    verb = "wins" if len(winners) == 1 else "share the win"
    how = f"with {goal} Bullets" if winners[0].bullets >= goal else "as the last one in"
    play.say("victory", f"{names(winners)} {verb} {how}.", tone="good")
