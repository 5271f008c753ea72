"""A GM's own foes, kept with their account for every table of the same game."""

import json
from functools import reduce

from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.utils.translation import gettext as _
from pydantic import BaseModel

from rulesets.engine import Document, Malformed, Refusal, Ruleset, Seat, Unknown, validated
from rulesets.engine.fields import Model, Name
from rulesets.engine.files import CharacterFile, Notes, character_from_document
from rulesets.engine.rpg.foes import spellings, starter_named
from rulesets.engine.rpg.numbering import split_number
from rulesets.engine.ruleset import Foe
from sheets.models import LibraryFoe
from sheets.services import characters, prepared
from sheets.services.state import TableState
from sheets.services.writing import atomic

MAX_FOES = 500  # for each game


class FoeWords(Model):
    name: Name
    notes: Notes = ""


class QuickFoe(FoeWords):
    stats: Document = {}
    minor: bool = True


def of_user(user_id: int | None, ruleset_id: str | None = None) -> QuerySet[LibraryFoe]:
    if user_id is None:
        return LibraryFoe.objects.none()
    foes = LibraryFoe.objects.filter(owner_id=user_id).order_by(Lower("name"))
    return foes.filter(ruleset=ruleset_id) if ruleset_id else foes


def at_table(table: TableState, seat: Seat) -> QuerySet[LibraryFoe]:
    prepared.check_gm(table, seat)
    return of_user(table.members[seat.id].user_id, table.ruleset_id)


def find(foes: QuerySet[LibraryFoe], foe_id: str) -> LibraryFoe:
    if not foe_id.isalnum() or (found := foes.filter(pk=foe_id).first()) is None:
        raise Unknown(_("There is no such foe in your library."))
    return found


def file_of(foe: LibraryFoe) -> CharacterFile:
    return character_from_document(json.loads(foe.document))


def own_named(table: TableState, seat: Seat, name: str) -> CharacterFile | None:
    foes = at_table(table, seat)
    ids = {listed.casefold(): key for key, listed in foes.values_list("id", "name")}
    return next((file_of(find(foes, ids[one])) for one in spellings(name) if one in ids), None)


def named(table: TableState, seat: Seat, name: str) -> CharacterFile | None:
    """The GM's own foe of this name, or else the game's starter foe."""
    if own := own_named(table, seat, name):
        return own
    found = starter_named(table.ruleset.character_rules.foes, name)
    return starter(table.ruleset, found) if found else None


def starter(ruleset: Ruleset, foe: Foe) -> CharacterFile:
    sheet = validated(ruleset.character_rules.sheet, foe.data)
    character = ruleset.character_model(id="", name=foe.name, data=sheet, npc=True, minor=foe.minor)
    return CharacterFile(ruleset, character, foe.note)


def as_foe(file: CharacterFile) -> CharacterFile:
    """Whoever it was, as an NPC with no conditions."""
    character = file.character.model_copy(update={"npc": True, "hidden": False, "conditions": []})
    return CharacterFile(file.ruleset, character, file.notes)


def from_table(table: TableState, seat: Seat, character_id: str) -> CharacterFile:
    """An NPC as the pattern for more of its kind: a dead "Wolf 3" gives a whole "Wolf"."""
    prepared.check_gm(table, seat)
    file = as_foe(characters.as_file(table, seat, character_id))
    file.character.data = _unharmed(file)
    kind, number = split_number(file.character.name)
    everyone = table.snapshot.game.characters.values()
    # "Agent 47" has no fellows, so its number is part of its name.
    if number == 1 or sum(split_number(one.name)[0] == kind for one in everyone) > 1:
        file.character.name = kind
    return file


def _unharmed(file: CharacterFile) -> BaseModel:
    rules, data = file.ruleset.character_rules, file.as_document()["data"]
    for path in rules.harm:
        *parents, name = path.split(".")
        reduce(lambda part, key: part.get(key, {}), parents, data).pop(name, None)
    return validated(rules.sheet, data)


def from_numbers(ruleset: Ruleset, foe: QuickFoe) -> CharacterFile:
    if (quick_foe := ruleset.character_rules.quick_foe) is None:
        raise Malformed(
            _("%(game)s has no quick foes. Import a character file.") % {"game": ruleset.name}
        )
    stats, make_sheet = quick_foe
    sheet = make_sheet(validated(stats, foe.stats))
    character = ruleset.character_model(id="", name=foe.name, data=sheet, npc=True, minor=foe.minor)
    return CharacterFile(ruleset, character, foe.notes)


def check_game(file: CharacterFile, ruleset: Ruleset) -> None:
    if file.ruleset is not ruleset:
        raise Malformed(
            _("This foe is for %(its_game)s, and this table plays %(game)s.")
            % {"its_game": file.ruleset.name, "game": ruleset.name},
            field="ruleset",
        )


def save(user_id: int, file: CharacterFile, *, replace: bool = False) -> LibraryFoe:
    """A name stands for one foe, so a different foe of the same name needs `replace`."""
    name, document = file.character.name, json.dumps(as_foe(file).as_document())
    with atomic():
        foes = of_user(user_id, file.ruleset.id)
        ids = {listed.casefold(): key for key, listed in foes.values_list("id", "name")}
        if name.casefold() in ids:
            foe = find(foes, ids[name.casefold()])
            if foe.document != document and not replace:
                raise _name_taken(foe.name, field="replace")
        elif len(ids) < MAX_FOES:
            foe = LibraryFoe(owner_id=user_id, ruleset=file.ruleset.id)
        else:
            raise Refusal(
                _("A library holds %(limit)s foes for each game. Delete some first.")
                % {"limit": MAX_FOES}
            )
        foe.name, foe.document = name, document
        foe.save()
        return foe


def update(user_id: int, foe_id: str, file: CharacterFile) -> LibraryFoe:
    """The foe keeps its id, under a new name too."""
    name = file.character.name
    with atomic():
        foe = find(of_user(user_id), foe_id)
        if file.ruleset.id != foe.ruleset:
            raise Malformed(_("A foe cannot change its game."), field="ruleset")
        others = of_user(user_id, foe.ruleset).exclude(pk=foe.id).values_list("name", flat=True)
        if name.casefold() in map(str.casefold, others):
            raise _name_taken(name, field="name")
        foe.name, foe.document = name, json.dumps(as_foe(file).as_document())
        foe.save()
        return foe


def reword(user_id: int, foe_id: str, words: FoeWords) -> LibraryFoe:
    with atomic():
        file = file_of(find(of_user(user_id), foe_id))
        file.character.name = words.name
        return update(user_id, foe_id, CharacterFile(file.ruleset, file.character, words.notes))


def _name_taken(name: str, field: str) -> Refusal:
    return Refusal(_("Your library has another %(name)s already.") % {"name": name}, field=field)


def delete(user_id: int, foe_id: str) -> None:
    with atomic():
        find(of_user(user_id), foe_id).delete()
