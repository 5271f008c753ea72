"""The builder's parts: which settings of a game file stand together on a screen."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from rulesets.engine import Document
from rulesets.engine.game_files import GameFileError
from rulesets.engine.game_files.mistakes import Mistake
from rulesets.engine.game_files.reading import parse_toml
from sheets.games.editing import shapes
from sheets.games.editing.forms import Form


class Part(NamedTuple):
    title: object
    icon: str
    settings: tuple[str, ...]
    advice: object


PARTS = {
    "game": Part(_("The game"), "sparkles", (), _("Its name and its looks.")),
    "sheet": Part(
        _("Sheet"), "scroll-text", ("sheet", "money"),
        _("What every character has, from the top of the sheet down. Open a field to change it."),
    ),
    "rolls": Part(
        _("Rolls"), "dices", ("rolls",),
        _("Each roll is a button on the sheet. Give it dice, and then a target or named results."),
    ),
    "creation": Part(
        _("New characters"), "user-plus", ("creation",),
        _("Each field says what it starts at. Here is the rest: names, points to place, and gear."),
    ),
    "tables": Part(
        _("Random tables"), "table", ("tables",),
        _("Names, looks and gear for new characters are drawn from these."),
    ),
    "fights": Part(
        _("Fights"), "swords", ("harm", "attacks", "turns"),
        _("Leave all of this out if the game has no fights."),
    ),
    "buttons": Part(
        _("Rest and growth"), "tent", ("buttons",),
        _("A button changes a sheet: a night’s rest, a new level, a spent point."),
    ),
    "things": Part(
        _("Things"), "backpack", ("things", "conditions"),
        _("Weapons, armor, spells, and the states that a character can be in."),
    ),
    "foes": Part(
        _("Foes"), "skull", ("foes",), _("Foes that come with the game. A GM can always add more.")
    ),
    "adventures": Part(
        _("Adventures"), "map", ("adventures",),
        _("Optional: how the monsters and checks of other games’ adventures become this game’s."),
    ),
    "rules": Part(_("Rules page"), "book-open", ("rules",), _("What the players read.")),
    "file": Part(
        _("The file"), "file-code", (), _("All that the forms say, as text. Change either one.")
    ),
}  # fmt: skip
_PART_OF = {setting: name for name, part in PARTS.items() for setting in part.settings}


def _part_of(mistake: Mistake) -> str:
    if not mistake.path or mistake.path[0] not in shapes.whole().members:
        return "file"
    return _PART_OF.get(str(mistake.path[0]), "game")


def drawn(text: str, mistakes: list[Mistake], part: str, opened: str) -> Document:
    """While the text is not TOML there are no forms, so the file is shown."""
    part = part if part in PARTS else "game"
    try:
        data = parse_toml(text)
    except GameFileError:
        data, part = None, "file"
    places = [_part_of(one) for one in mistakes]
    context = {
        "parts": [(name, one, places.count(name)) for name, one in PARTS.items()],
        "part": part,
        "about": PARTS[part],
        "opened": opened,
        "mistakes": mistakes,
        "unreadable": data is None,
    }
    if data is None or part == "file":
        return context
    form, members = Form(data, mistakes, opened), shapes.whole().members
    names = PARTS[part].settings or [name for name in members if name not in _PART_OF]
    controls = [form.control(members[name], data.get(name), (name,), name) for name in names]
    return context | {"controls": controls, "formula_names": form.names["number"].items()}
