"""Changes to a sheet: by a formula, by a button, or by its player's own hand."""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from rulesets.engine.actions import Choice, Choices, Reason, action
from rulesets.engine.changes import describe_changes
from rulesets.engine.events import GM_ONLY, only
from rulesets.engine.fields import Model, Name
from rulesets.engine.game import AnyCharacter
from rulesets.engine.game_files.attempts import roll_dice
from rulesets.engine.game_files.evaluating import Scope, within, work_out
from rulesets.engine.game_files.harm import state_of, tell_state
from rulesets.engine.game_files.mistakes import unknown
from rulesets.engine.game_files.rulebook import Rulebook, book_of
from rulesets.engine.game_files.schema import MOST
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Malformed, Refusal
from rulesets.engine.rolls import Roll
from rulesets.engine.rpg import conditions
from rulesets.engine.rpg.cast import Edit, edited_sheet
from rulesets.engine.thing import Thing
from rulesets.engine.things import gain
from rulesets.engine.views import AnyCharacterView, AnyView


def key_of(what: str, given: str, labels: Mapping[str, str], field: str) -> str:
    """A label, in any case, reads as its key."""
    if given in labels:
        return given
    for key, label in labels.items():
        if given.strip().casefold() in (key.casefold(), label.casefold()):
            return key
    raise Malformed(unknown(what, given, labels), field=field)


def put(book: Rulebook, character: AnyCharacter, name: str, value: int) -> str:
    """Make a number come to `value`, as far as it can. Returns what changed, in words."""
    sheet, scope = character.data, book.scope(character.data, character.held)
    key, _, entry = name.partition("=")
    if entry:
        ratings = getattr(sheet, key)
        label = next(one for one in ratings if one.casefold() == entry)
        ratings[label] = book.fitted(key, value, scope)
    else:
        bonus, label = book.added(sheet, character.held).get(name, 0), book.labels[name]
        setattr(sheet, name, book.fitted(name, value - bonus, scope))
    now = book.scope(sheet, character.held)[name]
    return f"{label} {scope[name]} → {now}" if now != scope[name] else ""


def apply(
    play: AnyPlay,
    character: AnyCharacter,
    changes: Mapping[str, str],
    given: Scope,
    picked: Mapping[str, str],
    secret: bool = False,
) -> tuple[list[str], list[Roll]]:
    """`picked` says which numbers `stat` and `plus` stand for."""
    book, told, rolls = book_of(play), [], []

    def throw(dice: str) -> int:
        rolls.append(roll_dice(play, character, dice, book.labels.get(name, ""), secret=secret))
        return rolls[-1].total

    for written, formula in changes.items():
        name, scope = picked.get(written, written), book.scope(character.data, character.held)
        if name in scope:  # no `plus` may have been picked
            scope |= {**given, **{word: scope[key] for word, key in picked.items()}}
            told.append(put(book, character, name, work_out(formula, scope, throw)))
    return [one for one in told if one], rolls


def tell(play: AnyPlay, actor: AnyCharacter, text: str, detail: str = "") -> None:
    """That a secret foe's sheet changed at all is the GM's business."""
    audience = None if actor.numbers_are_open else GM_ONLY
    play.say("edit", text, about=[actor], detail=detail, to=audience)


def adjustable(book: Rulebook) -> dict[str, str]:
    return {key: one.label for key, one in book.of_type("number", "die", "meter", "track").items()}


class Adjust(Model):
    field: str
    by: int = Field(0, ge=-MOST, le=MOST, description="Up, or down. A die goes by sizes.")
    to: int | None = Field(None, ge=-MOST, le=MOST, description="In place of `by`.")


def _adjustable(view: AnyView, actor: AnyCharacterView) -> Choices:
    return {"field": [Choice(*one) for one in adjustable(book_of(view)).items()]}


@action("adjust", "Change a number", choices=_adjustable)
def adjust(play: AnyPlay, actor: AnyCharacter, params: Adjust) -> None:
    book, before = book_of(play), state_of(book_of(play), actor)
    key = key_of("number", params.field, adjustable(book), "field")
    field, now = book.fields[key], book.scope(actor.data, actor.held)[key]
    value = now + params.by if params.to is None else params.to
    if field.type == "die" and params.to is None:
        sizes = sorted(field.sizes)
        value = sizes[within(sizes.index(now) + params.by, 0, len(sizes) - 1)]
    if value < 0 and key == book.file.money:
        raise Refusal(f"{actor.name} has only {now} {field.label}.", field="by")
    if not (change := put(book, actor, key, value)):
        raise Refusal(f"{field.label} stays at {now}.", field="by")
    tell(play, actor, f"{actor.name}: {change}.")
    tell_state(play, actor, before)


def written(play: AnyPlay, actor: AnyCharacter, changes: dict[str, Any]) -> Any:
    """The sheet with what a player typed, which may be only the file's own fields."""
    book = book_of(play)
    known = [name for name in book.labels if name in book.sheet_model.model_fields]
    if stray := next((name for name in changes if name not in known), None):
        raise Malformed(unknown("field", stray, known), field=stray[:40])
    sheet = edited_sheet(play.ruleset.character_rules, actor.data, changes)
    scope = book.scope(sheet, actor.held)
    for key in changes.keys() & book.of_type("number", "meter", "track", "ratings").keys():
        value, most = getattr(sheet, key), book.limits(key, scope)[1]
        if max(value.values(), default=most) > most if isinstance(value, dict) else value > most:
            raise Malformed(f"{book.labels[key]} can be {most} at most.", field=key)
    return sheet


def follow_edit(book: Rulebook, before: Any, data: dict[str, Any], changes: dict[str, Any]) -> None:
    """A full meter stays full when its top is edited. Lists may be typed, a line to an entry."""
    scope = book.scope(before)
    for key, field in book.fields.items():
        typed = changes.get(key)
        if field.type == "meter" and f"{key}_max" in changes and key not in changes:
            data[key] = None if scope[key] == scope[f"{key}_max"] else data[key]
        elif field.type == "ratings" and isinstance(typed, str):
            pairs = (line.strip().rpartition(" ") for line in typed.splitlines() if line.strip())
            data[key] = {name.rstrip(" :") or n: n.strip("()") for name, _, n in pairs}
        elif field.type == "ratings" and key in changes:
            data[key] = typed  # whole, or no entry could be struck out
        elif field.type == "list" and isinstance(typed, str | list):
            lines = typed.splitlines() if isinstance(typed, str) else typed
            data[key] = [one for one in lines if not isinstance(one, str) or one.strip()]


@action("write", "Write on the sheet")
def write(play: AnyPlay, actor: AnyCharacter, params: Edit) -> None:
    """Most small games leave their players to keep their own sheets. The log shows each change."""
    before, state = actor.data, state_of(book_of(play), actor)
    actor.data = written(play, actor, params.model_extra or {})
    tell(play, actor, f"{actor.name}’s sheet changes.", describe_changes(before, actor.data))
    tell_state(play, actor, state)


def _listed(view: AnyView, actor: AnyCharacterView) -> Choices:
    return {"name": [Choice(name, name) for name in book_of(view).file.things]}


def _still_being_made(view: AnyView, actor: AnyCharacterView) -> Reason:
    return f"{actor.name} is still being made." if actor.unfinished else None


class Get(Model):
    name: Name
    pay: bool = Field(False, description="Its price is taken from the character’s money.")


@action("get-thing", "Take one of the game’s things", when=_still_being_made, choices=_listed)
def get_thing(play: AnyPlay, actor: AnyCharacter, params: Get) -> None:
    book = book_of(play)
    thing = book.thing(key_of("thing", params.name, {n: n for n in book.file.things}, "name"))
    if params.pay and thing.price and book.file.money:
        adjust.apply(play, actor, Adjust(field=book.file.money, by=-thing.price))
    gain(play, actor, thing)


@action("add-condition", "Add a condition", choices=conditions.add_condition.choices)
def add_condition(play: AnyPlay, actor: AnyCharacter, params: conditions.AddCondition) -> None:
    """One of the file's own conditions does what the file says."""
    own = {name.casefold(): (name, one) for name, one in book_of(play).file.conditions.items()}
    name, spec = own.get(params.name.casefold(), (params.name, None))
    conditions.add_condition.apply(play, actor, params.model_copy(update={"name": name}))
    if spec:
        actor.conditions[-1].thing = Thing(
            id=f"condition:{name.casefold()}"[:40].strip(),
            kind="condition",
            name=name,
            description=spec.text,
            bonuses=spec.adds,
        )


class WhichTable(Model):
    table: str
    secret: bool = False


def _tables(view: AnyView, actor: None) -> Choices:
    return {"table": [Choice(*one) for one in book_of(view).table_labels.items()]}


@action("roll-game-table", "Roll on one of the game’s tables", choices=_tables)
def roll_table(play: AnyPlay, params: WhichTable) -> None:
    book = book_of(play)
    key = key_of("table", params.table, book.table_labels, "table")
    entries, label = book.file.tables[key], book.table_labels[key]
    text = f"{label}: {play.chance.choice(entries)}"
    play.say("table", text, to=only(play.seat.id, gm=True) if params.secret else None)
