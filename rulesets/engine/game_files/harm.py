"""What damage does to a sheet, and what down and out mean. Forecasts call this too."""

from typing import Any, Literal, NamedTuple, TypeAlias

from rulesets.engine.game import AnyCharacter
from rulesets.engine.game_files.evaluating import Scope, work_out
from rulesets.engine.game_files.rulebook import Rulebook, book_of
from rulesets.engine.play import AnyPlay

State: TypeAlias = Literal["up", "down", "out"]


def room_in(book: Rulebook, key: str, scope: Scope) -> int:
    """How much more damage a field can take. A track fills up; the others run down."""
    field = book.fields[key]
    if field.type == "track":
        return scope[f"{key}_max"] - scope[key]
    return max(0, scope[key] - (field.min or 0))


def state(book: Rulebook, scope: Scope, felled: bool, is_foe: bool) -> State:
    if (harm := book.file.harm) is None:
        return "up"
    if work_out(harm.out, scope):
        return "out"
    if harm.down:
        down = bool(work_out(harm.down, scope))
    else:
        down = not any(room_in(book, key, scope) for key in harm.takes)
    return ("out" if is_foe else "down") if down or felled else "up"


def state_of(book: Rulebook, character: AnyCharacter, scope: Scope | None = None) -> State:
    sheet = character.data
    if sheet.unfinished:
        return "up"
    return state(book, scope or book.scope(sheet, character.held), sheet.felled, character.is_foe)


def word_for(book: Rulebook, character: AnyCharacter, scope: Scope, now: State) -> str:
    if (harm := book.file.harm) is None:
        return ""
    if now != "up":
        return harm.out_word if work_out(harm.out, scope) else harm.down_word
    left, most = meter_of(book, scope) or (1, 1)
    topped = [key for key in harm.takes if f"{key}_max" in scope]
    hurt = any(room_in(book, key, scope) < scope[f"{key}_max"] for key in topped)
    return "unhurt" if not hurt else "badly hurt" if 2 * left <= most else "hurt"


def meter_of(book: Rulebook, scope: Scope) -> tuple[int, int] | None:
    if not book.takes or not scope.get(f"{book.takes[0]}_max"):
        return None
    return room_in(book, book.takes[0], scope), scope[f"{book.takes[0]}_max"]


class Blow(NamedTuple):
    blocked: int
    changes: dict[str, int]
    overflowed: bool


def blow(book: Rulebook, scope: Scope, amount: int, through_armor: bool = False) -> Blow:
    harm = book.file.harm
    assert harm is not None
    armor = 0 if through_armor else max(0, work_out(harm.armor, scope))
    left = max(amount - armor, min(amount, harm.least))
    blocked, changes = amount - left, {}
    for key in harm.takes:
        if taken := min(left, room_in(book, key, scope)):
            changes[key] = taken if book.fields[key].type == "track" else -taken
            left -= taken
    return Blow(blocked, changes, any(key != harm.takes[0] for key in changes))


def land(book: Rulebook, sheet: Any, scope: Scope, changes: dict[str, int]) -> None:
    for key, change in changes.items():
        now = getattr(sheet, key) if book.fields[key].type == "number" else scope[key]
        setattr(sheet, key, max(book.least(key), now + change))


def tell_state(play: AnyPlay, character: AnyCharacter, before: State) -> None:
    book = book_of(play)
    scope = book.scope(character.data, character.held)
    if (now := state_of(book, character, scope)) == before:
        return
    if now == "up":
        play.say("recover", f"{character.name} is up again.", about=[character], tone="good")
        return
    kind = "death" if now == "out" and not character.is_foe else "down"
    text = f"{character.name} is {word_for(book, character, scope, now)}."
    play.say(kind, text, about=[character], tone="good" if character.is_foe else "bad")
