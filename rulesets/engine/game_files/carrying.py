"""From one version of a game to another. What has no place is set aside, and never dropped."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from typing import Any, NamedTuple

from pydantic import ValidationError

from rulesets.engine.game_files.rulebook import Rulebook, book_in
from rulesets.engine.game_files.stored import Sheet
from rulesets.engine.refusals import Malformed
from rulesets.engine.ruleset import Document, Ruleset
from rulesets.engine.thing_checks import read_thing

_WORKINGS = ("bonuses", "use", "slot")


class Carried(NamedTuple):
    document: Document
    notes: list[str]  # what changes for this character


def renames(old: Rulebook, new: Rulebook) -> dict[str, str]:
    """Each field's new name: by `was`, or that of a new field with the same label and type."""
    gone = {key: one for key, one in old.fields.items() if key not in new.fields}
    added = {key: one for key, one in new.fields.items() if key not in old.fields}
    found = {was: key for key, one in added.items() for was in one.was[::-1] if was in gone}
    # Going back to an earlier text undoes a rename.
    back = {was: key for was, one in gone.items() for key in one.was if key in added}
    found = {was: key for key, was in {key: was for was, key in (back | found).items()}.items()}
    for key, field in added.items():
        alike = (
            was
            for was, one in gone.items()
            if was not in found and (one.label, one.type) == (field.label, field.type)
        )
        if key not in found.values() and (was := next(alike, None)):
            found[was] = key
    return found | {f"{was}_max": f"{key}_max" for was, key in found.items()}


def what_changes(old: Ruleset, new: Ruleset) -> list[str]:
    before, after = book_in(old).file, book_in(new).file
    said = [f"The game is now called {after.name}."] if before.name != after.name else []
    said += _field_changes(book_in(old), book_in(new))
    for name in ("rolls", "attacks", "buttons", "tables", "things", "conditions", "foes"):
        was, now = getattr(before, name), getattr(after, name)
        for verb, keys in (
            ("New", [key for key in now if key not in was]),
            ("Removed", [key for key in was if key not in now]),
            (
                "Changed",
                [key for key in now if key in was and _plain(was[key]) != _plain(now[key])],
            ),
        ):
            labels = [getattr((was | now)[key], "label", key) for key in keys]
            said += [f"{verb} {name}: {', '.join(labels)}."] if keys else []
    one, other = before.model_dump(), after.model_dump()
    for names, words in (
        (("harm",), "Harm works differently."),
        (("turns",), "Turn order changes." if after.turns else "There is no more turn order."),
        (("money",), "The money changes."),
        (("creation",), "New characters are made differently."),
        (("adventures",), "Adventures are converted differently."),
        (("rules",), "The rules page changes."),
        (("blurb", "credit", "color", "icon", "style"), "The game’s look or description changes."),
    ):
        said += [words] if any(one[name] != other[name] for name in names) else []
    return said


def _plain(part: Any) -> Any:
    return part if isinstance(part, list) else part.model_dump()


def _field_changes(old: Rulebook, new: Rulebook) -> Iterator[str]:
    renamed = renames(old, new)
    for key, was in old.fields.items():
        if (now := new.fields.get(renamed.get(key, key))) is None:
            yield f"{was.label} leaves the sheet. What characters have in it is set aside for them."
            continue
        if was.label != now.label or key in renamed:
            name = now.label if was.label != now.label else f"“{renamed[key]}” in the file"
            yield f"{was.label} becomes {name}, and characters keep what they have in it."
        if was.type != now.type:
            yield f"{now.label} changes from a {was.type} to a {now.type}."
        elif was.model_dump(exclude={"label", "was"}) != now.model_dump(exclude={"label", "was"}):
            yield f"The settings of {now.label} change."
    for key, now in new.fields.items():
        if key not in old.fields and key not in renamed.values():
            yield f"{now.label} is new on the sheet."


def _fits(book: Rulebook, name: str, value: Any) -> Any:
    """The value as the field would hold it, or `...` if it cannot."""
    field, forms = book.fields.get(name), [value]
    if field and field.type == "list" and isinstance(value, str):
        forms = [value.splitlines()]
    elif field and field.type in ("text", "choice") and type(value) is int:
        forms = [str(value)]
    elif field and field.type == "text" and isinstance(value, list):
        forms = [("\n" if field.long else ", ").join(map(str, value))]
    if name not in book.sheet_model.model_fields or name in Sheet.model_fields:
        return ...
    try:
        return book.sheet_model.model_validate({name: forms[0]}).model_dump(mode="json")[name]
    except ValidationError:
        return ...


def _set_aside(aside: Document, name: str, value: Any) -> None:
    """The newest has the plain name, so that it is the first to come back."""
    if name in aside and aside[name] != value:
        aside[
            next(f"{name}~{n}" for n in range(1, len(aside) + 2) if f"{name}~{n}" not in aside)
        ] = aside[name]
    aside[name] = value


def carry_sheet(old: Rulebook, new: Rulebook, data: Mapping[str, Any], is_foe: bool) -> Carried:
    """The notes leave out what a foe's sheet never shows."""
    renamed, notes = renames(old, new), []
    sheet = {name: deepcopy(one) for name, one in data.items() if name in Sheet.model_fields}
    aside = sheet.setdefault("set_aside", {})
    waiting = dict(aside)
    for name, value in data.items():
        if name in Sheet.model_fields or value is None:
            continue
        now, field, was = (
            renamed.get(name, name),
            new.fields.get(renamed.get(name, name)),
            old.fields.get(name),
        )
        # A stored number would stand in for ever for what is now a formula.
        top_of = new.fields.get(now.removesuffix("_max")) if field is None else None
        was_top = old.fields.get(name.removesuffix("_max"))
        derived = (field and field.type == "formula" and was and was.type != "formula") or (
            top_of and top_of.max and was_top and not was_top.max
        )
        if not derived and (fitted := _fits(new, now, value)) is not ...:
            sheet[now] = fitted
            if field and was and (was.type, field.type) == ("number", "meter") and not field.max:
                sheet[f"{now}_max"] = fitted
        elif value not in ("", [], {}):
            _set_aside(aside, name, value)
            if not is_foe or name.removesuffix("_max") in old.foe_fields:
                notes.append(f"{old.labels.get(name, name)} ({_shown(value)}) is set aside.")
    for name, value in waiting.items():
        heirs = (k for k, one in new.fields.items() if name.removesuffix("_max") in one.was)
        heir = next((k + "_max" * name.endswith("_max") for k in heirs), renamed.get(name, name))
        field = new.fields.get(heir) or new.fields.get(heir.removesuffix("_max"))
        computed = field and (field.type == "formula" or (heir not in new.fields and field.max))
        vacant = sheet.get(heir) in (None, "", [], {}) and aside.get(name) == value
        if vacant and not computed and (fitted := _fits(new, heir, value)) is not ...:
            sheet[heir] = fitted
            del aside[name]
            if not is_foe or heir.removesuffix("_max") in new.foe_fields:
                notes.append(f"{new.labels[heir]} ({_shown(value)}) comes back.")
    return Carried(new.sheet_model.model_validate(sheet).model_dump(mode="json"), notes)


def _shown(value: Any) -> str:
    return (", ".join(map(str, value)) if isinstance(value, list | dict) else str(value))[:60]


def _renamed(thing: Document, names: Mapping[str, str]) -> Document:
    def bonuses(holder: Document) -> None:
        if "bonuses" in holder:
            holder["bonuses"] = {names.get(key, key): n for key, n in holder["bonuses"].items()}

    bonuses(thing := deepcopy(thing))
    if use := thing.get("use"):
        bonuses(use.get("condition") or {})
        roll, dot, stat = use.get("save", "").partition(".")
        use["save"] = roll + dot + names.get(stat, stat)
    return thing


def _works(new: Ruleset, thing: Document) -> bool:
    try:
        read_thing(new.thing_rules, thing)
    except Malformed:
        return False
    return True


def _carry_thing(old: Ruleset, new: Ruleset, thing: Any, aside: Document, notes: list[str]) -> Any:
    if not isinstance(thing, dict):
        return thing
    names, place = renames(book_in(old), book_in(new)), f"thing {thing.get('id') or thing['name']}"
    if place in aside and _works(new, whole := _renamed(thing | aside[place], names)):
        del aside[place]
        notes.append(f"{thing['name']} works in full again.")
        return whole
    if _works(new, moved := _renamed(thing, names)):
        return moved
    aside.setdefault(place, {part: thing[part] for part in _WORKINGS if part in thing})
    notes.append(f"{thing['name']} stays, but what it does in the old version is set aside.")
    bare: Document = {part: value for part, value in moved.items() if part not in _WORKINGS}
    known = {k: n for k, n in moved.get("bonuses", {}).items() if k in new.thing_rules.numbers}
    parts: Document = {
        "bonuses": known,
        **{part: moved[part] for part in ("use", "slot") if part in moved},
    }
    return bare | {part: one for part, one in parts.items() if _works(new, {**bare, part: one})}


def carry_thing(old: Ruleset, new: Ruleset, thing: Document) -> Document:
    """For a thing that nobody holds. It keeps what the new version has no use for."""
    return _renamed(thing, renames(book_in(old), book_in(new)))


def carry_character(old: Ruleset, new: Ruleset, document: Mapping[str, Any]) -> Carried:
    """For a stored character's document, or a character file's."""
    is_foe = bool(document.get("npc")) and document.get("side") != "ally"
    data, notes = carry_sheet(book_in(old), book_in(new), document.get("data", {}), is_foe)
    carried = {**document, "ruleset": new.id, "data": data}

    def carry(thing: Any) -> Any:
        return _carry_thing(old, new, thing, data["set_aside"], notes)

    if "things" in document:
        carried["things"] = [carry(one) for one in document["things"]]
    if "conditions" in document:
        carried["conditions"] = [
            {**one, "thing": carry(one["thing"])}
            if isinstance(one, dict) and "thing" in one
            else carry(one)
            for one in document["conditions"]
        ]
    return Carried(carried, notes)


def carry_table(old: Ruleset, new: Ruleset, document: Mapping[str, Any]) -> Document:
    """Rolls that wait are called off, since they were asked for under the old rules."""
    table: Document = {**deepcopy(dict(document)), "ruleset": new.id}
    table |= {"prompts": [], "suspended": {}, "calls": []}
    if new.fights is None:
        table |= {"fight": None, "options": {}}
    for item in table.get("stash", {}).get("items", ()):
        item["thing"] = item.get("thing") and carry_thing(old, new, item["thing"])
    return table
