"""Making a character: at random, or rolled and then finished by its player."""

from graphlib import TopologicalSorter
from typing import Any

from pydantic import BaseModel

from rulesets.engine.actions import Reason, action
from rulesets.engine.dice import Dice
from rulesets.engine.fields import Model, Name, clean_line
from rulesets.engine.game import AnyCharacter
from rulesets.engine.game_files.changing import written
from rulesets.engine.game_files.evaluating import Thrower, within, work_out
from rulesets.engine.game_files.formulas import names_in
from rulesets.engine.game_files.rulebook import Rulebook, book_of, die_size, needs_of
from rulesets.engine.game_files.schema import Share, SheetField
from rulesets.engine.notation import DiceError, parse
from rulesets.engine.play import AnyPlay
from rulesets.engine.refusals import Malformed
from rulesets.engine.rpg.cast import Edit
from rulesets.engine.things import add_to
from rulesets.engine.views import AnyCharacterView, AnyView

NAMES = (
    "Ash",
    "Bryn",
    "Cato",
    "Dara",
    "Edda",
    "Fenn",
    "Gale",
    "Hob",
    "Ines",
    "Joss",
    "Kit",
    "Lark",
)


def starting_needs(fields: dict[str, SheetField]) -> dict[str, set[str]]:
    """As `needs_of`, with what each number starts from."""
    needs = needs_of(fields)
    for key, field in fields.items():
        if field.start:
            needs[f"{key}_max" if field.type == "meter" and not field.max else key] |= names_in(
                field.start
            )
    return needs


def shared_name(book: Rulebook, key: str) -> str:
    return f"{key}_max" if book.fields[key].type == "meter" else key


def _words(book: Rulebook, field: SheetField, dice: Dice, throw: Thrower) -> Any:
    pool = [one.name for one in field.options] or book.file.tables.get(field.table or "", [])
    if field.type in ("choice", "text"):
        return dice.choice(pool) if pool else ""
    count = len(field.values) or field.picks
    picks = [one[:80].strip() for one in dice.shuffled(list(dict.fromkeys(pool)))[:count]]
    if field.type == "list":
        return picks
    picks += [f"{field.label} {number + 1}" for number in range(len(picks), count)]
    values = field.values or [work_out(field.start, {}, throw) for _ in picks]
    return {name: within(n, field.min or -1000) for name, n in zip(picks, values, strict=True)}


def _start(book: Rulebook, sheet: Any, dice: Dice, throw: Thrower, only: set[str]) -> None:
    for name in TopologicalSorter(starting_needs(book.fields)).static_order():
        key = name if name in book.fields else name.removesuffix("_max")
        field = book.fields[key]
        if key not in only or field.type not in ("number", "die", "meter", "track"):
            continue
        if name != (key if field.max else shared_name(book, key)):
            continue
        follows = names_in(field.start) or field.max or field.type == "track"
        scope = book.scope(sheet) if follows else {}
        if field.type == "die":
            size = die_size(field.start) or work_out(field.start, scope, throw)
            value = size if field.start else dice.choice(field.sizes)
        elif field.type == "meter" and not field.start:
            continue
        else:
            value = work_out(field.start, scope, throw)
        setattr(sheet, name, book.fitted(name, value, scope))


def _share_out(book: Rulebook, sheet: Any, share: Share, dice: Dice) -> None:
    names = [shared_name(book, key) for key in share.among]
    for name, value in zip(names, dice.shuffled(share.values), strict=False):
        setattr(sheet, name, book.fitted(name, value, book.scope(sheet)))
    scope = book.scope(sheet)
    room = {name: book.limits(name, scope)[1] - getattr(sheet, name) for name in names}
    room = {name: min(left, share.most or share.points) for name, left in room.items()}
    for _ in range(share.points):
        if open_to := [name for name in names if room[name] > 0]:
            room[name := dice.choice(open_to)] -= 1
            setattr(sheet, name, getattr(sheet, name) + 1)


def _follow(book: Rulebook, sheet: Any, dice: Dice, throw: Thrower) -> None:
    """What starts from other fields waits until those have been placed and picked."""
    _start(book, sheet, dice, throw, followers(book))
    for option in book.picked(sheet):
        sheet.kit = [*sheet.kit, *option.gear][:200]
    _fill(book, sheet)


def _fill(book: Rulebook, sheet: Any) -> None:
    for key, field in book.of_type("meter").items():
        if not (field.max and field.start):
            setattr(sheet, key, None)
            setattr(sheet, key, book.scope(sheet)[key])


def followers(book: Rulebook) -> set[str]:
    shared = {key for share in book.file.creation.share for key in share.among}
    numbers = book.of_type("number", "die", "meter", "track").items()
    return {key for key, one in numbers if names_in(one.start) and not one.pick} - shared


def _rolled(book: Rulebook, dice: Dice, throw: Thrower) -> Any:
    creation, sheet = book.file.creation, book.sheet_model()
    for key, field in book.wordy.items():
        setattr(sheet, key, _words(book, field, dice, throw))
    _start(book, sheet, dice, throw, book.fields.keys() - followers(book))
    found = [dice.choice(book.file.tables[key])[:80].strip() for key in creation.gear_tables]
    return sheet.model_copy(update={"kit": [*creation.gear, *found]})


def random_character(book: Rulebook, dice: Dice) -> tuple[str, BaseModel]:
    def throw(text: str) -> int:
        try:
            return parse(text).roll(dice.draw).total
        except DiceError:
            return 0

    sheet = _rolled(book, dice, throw)
    for share in book.file.creation.share:
        _share_out(book, sheet, share, dice)
    _follow(book, sheet, dice, throw)
    parts = [dice.choice(book.file.tables[key]) for key in book.file.creation.names]
    name = clean_line(" ".join(parts)[:80]) or dice.choice(NAMES)
    return name, book.sheet_model.model_validate(sheet.model_dump())


def unpack(play: AnyPlay, character: AnyCharacter) -> None:
    if character.data.kit and not character.data.unfinished:
        for name in character.data.kit:
            add_to(character.things, book_of(play).thing(name))
        character.data.kit = []


def _thrower(play: AnyPlay, rolls: list[Any], roller: AnyCharacter | None) -> Thrower:
    def throw(text: str) -> int:
        try:
            rolls.append(play.roll(roller, text, "A new character"))
        except DiceError:
            return 0
        return int(rolls[-1].total)

    return throw


class Create(Model):
    name: Name


@action("create-character", "New character")
def create_character(play: AnyPlay, params: Create) -> None:
    book, rolls = book_of(play), list[Any]()
    sheet = _rolled(book, play.chance, _thrower(play, rolls, None))
    for share in book.file.creation.share:
        _share_out(book, sheet, share.model_copy(update={"points": 0}), play.chance)
    _fill(book, sheet)
    sheet.unfinished = True
    character = play.add_character(params.name, sheet)
    play.say("arrive", f"{character.name} joins the table.", about=[character], rolls=rolls)


def open_fields(book: Rulebook) -> list[str]:
    """What a player settles: shared numbers, those marked to be picked, and words."""
    shared = [shared_name(book, key) for one in book.file.creation.share for key in one.among]
    picked = [key for key, one in book.fields.items() if one.pick]
    words = [key for key, one in book.wordy.items() if one.type != "list" or one.picks]
    return list(dict.fromkeys([*shared, *picked, *words]))


def _check_share(book: Rulebook, share: Share, before: Any, after: Any) -> None:
    names = [shared_name(book, key) for key in share.among]
    was, now = ([getattr(sheet, name) or 0 for name in names] for sheet in (before, after))
    labels = ", ".join(book.labels[key] for key in share.among)
    if not share.points:
        if sorted(was) != sorted(now):
            values = ", ".join(map(str, sorted(was, reverse=True)))
            raise Malformed(f"Place {values} among {labels}, each once.", field=names[0])
        return
    for name, old, new in zip(names, was, now, strict=True):
        if not old <= new <= (most := old + (share.most or share.points)):
            raise Malformed(f"{book.labels[name]} can be from {old} to {most}.", field=name)
    scope = book.scope(after)
    room = (
        min(book.limits(name, scope)[1] - old, share.most or share.points)
        for name, old in zip(names, was, strict=True)
    )
    if (spent := sum(now) - sum(was)) != (due := min(share.points, sum(room))):
        raise Malformed(f"Add {due} points to {labels}. You have added {spent}.", field=names[0])


def _finished(view: AnyView, actor: AnyCharacterView) -> Reason:
    return None if actor.unfinished else f"{actor.name} is finished already."


@action("finish-character", "Ready to play", when=_finished)
def finish_character(play: AnyPlay, actor: AnyCharacter, params: Edit) -> None:
    """Points that nobody has placed are shared out at random."""
    book, changes, rolls = book_of(play), params.model_extra or {}, list[Any]()
    if fixed := next((name for name in changes if name not in open_fields(book)), None):
        raise Malformed(f"“{fixed[:40]}” is not for a new character to pick.", field=fixed[:40])
    sheet = written(play, actor, changes)
    for share in book.file.creation.share:
        if any(shared_name(book, key) in changes for key in share.among):
            _check_share(book, share, actor.data, sheet)
        else:
            _share_out(book, sheet, share.model_copy(update={"values": []}), play.chance)
    for key, field in book.of_type("list", "ratings").items():
        if len(getattr(sheet, key)) > (most := len(field.values) or field.picks or 20):
            raise Malformed(f"Pick {most} for {field.label}, and no more.", field=key)
    _follow(book, sheet, play.chance, _thrower(play, rolls, actor))
    sheet.unfinished, actor.data = False, sheet
    unpack(play, actor)
    play.say("ready", f"{actor.name} is ready.", about=[actor], rolls=rolls, tone="good")
