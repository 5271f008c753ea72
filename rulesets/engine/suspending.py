"""An action that waits for real dice: putting it aside, asking for faces, and telling of them."""

from collections.abc import Sequence

from pydantic import Field

from rulesets.engine.actions import Action
from rulesets.engine.events import only
from rulesets.engine.fields import Model
from rulesets.engine.game import AnyGame, Request, Suspended, Turn
from rulesets.engine.play import AnyPlay
from rulesets.engine.real_dice import Handful
from rulesets.engine.refusals import Refusal
from rulesets.engine.rolls import Die, Roll
from rulesets.engine.totals import described

DICE_PROMPT = "dice"
MAX_SUSPENDED = 20  # for each seat


class Faces(Model):
    """The answer to a prompt for real dice. With neither faces nor a total, the app rolls."""

    faces: list[int] | None = Field(None, max_length=1000)
    total: int | None = Field(None, description="As called out, with the bonus added.")
    damage: int | None = Field(None, description="The damage in all, if this roll hits.")
    typed: bool = Field(False, description="Refuse an empty answer.")
    cancel: bool = False


def refuse_repeat(play: AnyPlay, action: Action, request: Request) -> None:
    for key, waiting in play.game.suspended.items():
        earlier = waiting.request
        same = (earlier.actor, earlier.params) == (request.actor, request.params)
        mine = same and waiting.seat == play.seat.id
        if earlier.action == action.name and (mine or (action.about_turn and _may_know(play, key))):
            raise Refusal("That is already waiting for real dice. Type them in, or cancel it.")


def _may_know(play: AnyPlay, suspended: str) -> bool:
    """A player is never refused on account of a hidden foe's dice."""
    prompts = [one for one in play.game.prompts if one.private.get("suspended") == suspended]
    rollers = [play.game.characters.get(one.character or "") for one in prompts]
    return play.seat.is_gm or not all(roller and roller.hidden for roller in rollers)


def pay_ahead(waiting: AnyGame, tried: AnyGame) -> list[Turn]:
    """Spend now what the action has spent so far, so that it lands even after its turn."""
    if waiting.fight is None or tried.fight is None:
        return []
    paid = []
    for turn in waiting.fight.turns:
        same = tried.fight.turn_of(turn.character)
        if same and same.round == turn.round and (more := same.spent[len(turn.spent) :]):
            turn.spent += more
            paid.append(Turn(character=turn.character, round=turn.round, spent=more))
    return paid


def refund(game: AnyGame, waiting: Suspended) -> None:
    for paid in waiting.paid:
        turn = game.fight.turn_of(paid.character) if game.fight else None
        for what in paid.spent:
            if turn and turn.round == paid.round and what in turn.spent:
                turn.spent.remove(what)


def suspend(
    play: AnyPlay, request: Request, draws: list[int], turn: str, paid: list[Turn], hits: bool
) -> None:
    """`hits` says that damage may follow the roll that is asked for."""
    if sum(one.seat == play.seat.id for one in play.game.suspended.values()) >= MAX_SUSPENDED:
        raise Refusal("Too many rolls are waiting. Type them in or cancel them first.")
    key = play.new_id()
    play.game.suspended[key] = Suspended(
        seat=play.seat.id,
        request=request.model_copy(update={"faces": None}),
        thrown=play.cup.thrown,
        draws=draws,
        turn=turn,
        paid=paid,
    )
    for handful in play.cup.fresh:
        log_faces(play, handful)
    for handful in play.cup.missing:
        roller = play.game.characters.get(handful.character or "")
        name = roller.name if roller else handful.seat.name
        sides = [play.cup.thrown[at].sides for at in handful.positions]
        data: dict[str, object] = {"sides": sides}
        private: dict[str, object] = {
            "suspended": key,
            "positions": handful.positions,
            "label": handful.label,
        }
        if handful.tally and (total := described(handful.tally, sides)):
            data["total"], private["tally"] = total, handful.tally._asdict()
        if hits:
            data["damage"] = True
        if handful.seat.id != play.seat.id and request.action != "answer":
            data["begun_by_another"] = True  # so only the GM and that seat can cancel it
        play.ask(
            DICE_PROMPT,
            f"{handful.label} for {name}",
            character=roller if roller and play.game.seat_of(roller) == handful.seat else None,
            seat=handful.seat.id,
            quiet=handful.secret,
            data=data,
            private=private,
        )
        say_of_roller(
            play, handful, f"{name} picks up the dice: {handful.label}.", kind=_step(handful)
        )


def log_faces(play: AnyPlay, handful: Handful) -> None:
    """Faces are logged as they fall, so that cancelling cannot hide a bad roll."""
    dice = [Die(**play.cup.thrown[at].model_dump(exclude={"roller"})) for at in handful.positions]
    total = sum(die.face for die in dice)
    if handful.tally and all(die.stand_in for die in dice):
        total = handful.tally.total([die.sides for die in dice], [die.face for die in dice])
    roller = play.game.characters.get(handful.character or "")
    name = roller.name if roller else handful.seat.name
    roll = Roll(total=total, dice=dice, label=handful.label, roller=handful.character)
    say_of_roller(play, handful, f"{name}’s dice so far:", [roll], _step(handful))


def _step(handful: Handful) -> str:
    """A page leaves these steps out of its log when the GM types every hero's roll."""
    return "called-dice" if handful.seat.takes_called_rolls else "dice"


def say_of_roller(
    play: AnyPlay, handful: Handful, text: str, rolls: Sequence[Roll] = (), kind: str = "dice"
) -> None:
    roller = play.game.characters.get(handful.character or "")
    # A foe's bare faces, beside the total that follows, would give away its bonus. A character
    # that the waiting action would create is not at the table yet.
    closed = handful.character is not None and (roller is None or not roller.numbers_are_open)
    audience = only(handful.seat.id, gm=True) if handful.secret or closed else None
    about = [roller] if roller else []
    play.say(kind, text, about=about, rolls=rolls, tone="quiet", to=audience)


def drop_suspended(game: AnyGame, key: str) -> None:
    if waiting := game.suspended.pop(key, None):
        refund(game, waiting)
    game.prompts = [one for one in game.prompts if one.private.get("suspended") != key]
