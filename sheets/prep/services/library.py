"""A GM's own foes, kept with their account for every table of the same game."""

import dataclasses
import json
from contextlib import suppress
from functools import partial, reduce

from django.db.models import QuerySet
from django.db.models.functions import Lower
from django.utils.translation import gettext as _
from pydantic import BaseModel

from rulesets.engine import Document, Malformed, Refusal, Ruleset, Seat, Unknown, validated
from rulesets.engine.fields import Model, Name
from rulesets.engine.files import CharacterFile, Notes, character_from_document, read_character
from rulesets.engine.registry import family_of
from rulesets.engine.rpg import foe_kinds
from rulesets.engine.rpg.foes import Kinds, starters
from rulesets.engine.rpg.numbering import split_number
from rulesets.engine.sides import Side
from sheets.characters.services import characters
from sheets.core import games
from sheets.core.state import TableState
from sheets.core.writing import atomic
from sheets.prep.models import LibraryFoe
from sheets.prep.services import foe_portraits, prepared

MAX_FOES = 500  # for each game


class QuickFoe(Model):
    name: Name
    notes: Notes = ""
    stats: Document = {}
    minor: bool = True
    side: Side = "foe"


class FoeChanges(Model):
    """Whatever is left out stays as it is."""

    name: Name | None = None
    notes: Notes | None = None
    stats: Document = {}
    minor: bool | None = None
    side: Side | None = None


def of_user(user_id: int | None, ruleset_id: str | None = None) -> QuerySet[LibraryFoe]:
    if user_id is None:
        return LibraryFoe.objects.none()
    foes = LibraryFoe.objects.filter(owner_id=user_id).order_by(Lower("name"))
    return foes.filter(ruleset=family_of(ruleset_id)) if ruleset_id else foes


def at_table(table: TableState, seat: Seat) -> QuerySet[LibraryFoe]:
    prepared.check_gm(table, seat)
    return of_user(table.members[seat.id].user_id, table.ruleset_id)


def find(foes: QuerySet[LibraryFoe], foe_id: str) -> LibraryFoe:
    if not foe_id.isalnum() or (found := foes.filter(pk=foe_id).first()) is None:
        raise Unknown(_("There is no such foe in your library."))
    return found


def file_of(foe: LibraryFoe, ruleset: Ruleset | None = None) -> CharacterFile:
    """In this version of its game, or else in the one that it was saved in."""
    file = character_from_document(json.loads(foe.document))
    return games.in_version(file, ruleset) if ruleset else file


def exported(foe: LibraryFoe, ruleset: Ruleset | None = None) -> Document:
    """In a table’s version, for its file; or else with its game. Failing that, as stored."""
    with suppress(Refusal):
        return file_of(foe, ruleset).as_document(with_game=ruleset is None)
    document: Document = json.loads(foe.document)
    return document


def own_kinds(table: TableState, seat: Seat) -> Kinds:
    foes = at_table(table, seat)
    return {
        name: partial(_load, foes, key, table.ruleset)
        for key, name in foes.values_list("id", "name")
    }


def _load(foes: QuerySet[LibraryFoe], foe_id: str, ruleset: Ruleset) -> CharacterFile:
    return file_of(find(foes, foe_id), ruleset)


def all_kinds(table: TableState, seat: Seat) -> Kinds:
    """The GM's own foes, and after them the game's starter foes."""
    own = own_kinds(table, seat)
    return {
        **own,
        **{name: one for name, one in starters(table.ruleset).items() if name not in own},
    }


def read_foe(content: bytes) -> CharacterFile:
    return foe_portraits.checked(read_character(content))


def as_foe(file: CharacterFile) -> CharacterFile:
    """Whoever it was, as an NPC with no conditions."""
    foe = foe_kinds.changed(file, npc=True, hidden=False, conditions=[])
    return dataclasses.replace(foe, private_notes="")


def from_table(table: TableState, seat: Seat, character_id: str) -> CharacterFile:
    """An NPC as the pattern for more of its kind: a dead "Wolf 3" gives a whole "Wolf"."""
    prepared.check_gm(table, seat)
    file = as_foe(characters.as_file(table, seat, character_id))
    file.character.data = unharmed(file)
    file.character.things = [one.model_copy(update={"used": 0}) for one in file.character.things]
    kind, number = split_number(file.character.name)
    everyone = table.snapshot.game.characters.values()
    # "Agent 47" has no fellows, so its number is part of its name.
    if number == 1 or sum(split_number(one.name)[0] == kind for one in everyone) > 1:
        file.character.name = kind
    return file


def unharmed(file: CharacterFile) -> BaseModel:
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
    file = foe_kinds.new_kind(ruleset, foe.name, sheet, minor=foe.minor, notes=foe.notes)
    return foe_kinds.changed(file, side=foe.side)


def for_game(file: CharacterFile, ruleset: Ruleset) -> CharacterFile:
    if not games.are_one_game(file.ruleset.id, ruleset.id):
        raise wrong_game(file, ruleset)
    return games.in_version(file, ruleset)


def wrong_game(file: CharacterFile, ruleset: Ruleset) -> Malformed:
    wording = _("This foe is for %(its_game)s, and this table plays %(game)s.")
    return games.another_game(wording, file.ruleset, ruleset)


def save(user_id: int, file: CharacterFile, *, replace: bool = False) -> LibraryFoe:
    """A name stands for one foe, so a different foe of the same name needs `replace`."""
    name, file = file.character.name, as_foe(file)
    with atomic():
        games.check_known(user_id, file)
        games.keep_text(file.ruleset)
        foes = of_user(user_id, file.ruleset.id)
        ids = {listed.casefold(): key for key, listed in foes.values_list("id", "name")}
        if name.casefold() in ids:
            foe = find(foes, ids[name.casefold()])
            _keep_what_is_left_out(file, foe)
            if foe.document != json.dumps(file.as_document()) and not replace:
                raise _name_taken(foe.name, field="replace")
        elif len(ids) < MAX_FOES:
            foe = LibraryFoe(owner_id=user_id, ruleset=family_of(file.ruleset.id))
        else:
            raise Refusal(
                _("A library holds %(limit)s foes for each game. Delete some first.")
                % {"limit": MAX_FOES}
            )
        foe.name, foe.document = name, json.dumps(file.as_document())
        foe.save()
        return foe


def _keep_what_is_left_out(file: CharacterFile, replaced: LibraryFoe) -> None:
    with suppress(Refusal):  # one from a newer version cannot be read
        earlier = file_of(replaced)
        file.notes = file.notes or earlier.notes
        file.portrait = file.portrait or earlier.portrait


def update(user_id: int, foe_id: str, file: CharacterFile) -> LibraryFoe:
    """The foe keeps its id, under a new name too."""
    name = file.character.name
    with atomic():
        foe = find(of_user(user_id), foe_id)
        if family_of(file.ruleset.id) != foe.ruleset:
            raise Malformed(_("A foe cannot change its game."), field="ruleset")
        if file.ruleset.id != json.loads(foe.document)["ruleset"]:
            games.check_known(user_id, file)
            games.keep_text(file.ruleset)
        others = of_user(user_id, foe.ruleset).exclude(pk=foe.id).values_list("name", flat=True)
        if name.casefold() in map(str.casefold, others):
            raise _name_taken(name, field="name")
        foe.name, foe.document = name, json.dumps(as_foe(file).as_document())
        foe.save()
        return foe


def edit(
    user_id: int, foe_id: str, changes: FoeChanges, ruleset: Ruleset | None = None
) -> LibraryFoe:
    with atomic():
        file = file_of(find(of_user(user_id), foe_id), ruleset)
        if changes.stats:
            file = foe_kinds.with_stats(file, changes.stats)
        file = foe_kinds.changed(file, name=changes.name, minor=changes.minor, side=changes.side)
        if changes.notes is not None:
            file.notes = changes.notes
        return update(user_id, foe_id, file)


def set_portrait(user_id: int, foe_id: str, upload: bytes | None) -> LibraryFoe:
    find(of_user(user_id), foe_id)
    portrait = None if upload is None else foe_portraits.from_upload(upload)
    with atomic():
        file = file_of(find(of_user(user_id), foe_id))
        return update(user_id, foe_id, dataclasses.replace(file, portrait=portrait))


def portrait(user_id: int, foe_id: str) -> bytes:
    if (image := foe_portraits.image(file_of(find(of_user(user_id), foe_id)))) is None:
        raise Unknown(_("This foe has no portrait."))
    return image


def _name_taken(name: str, field: str) -> Refusal:
    return Refusal(_("Your library has another %(name)s already.") % {"name": name}, field=field)


def delete(user_id: int, foe_id: str) -> None:
    with atomic():
        find(of_user(user_id), foe_id).delete()
