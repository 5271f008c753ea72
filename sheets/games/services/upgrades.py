"""A table takes a newer version of its game, once its GM has seen what that changes."""

import json
from typing import NamedTuple

from django.utils.translation import gettext as _

from rulesets.engine import Refusal, Ruleset, Seat, registry
from rulesets.engine.documents import TABLE, dump, load_character, load_table
from rulesets.engine.game_files import carry_character, carry_table, carry_thing, what_changes
from rulesets.engine.thing import Thing
from sheets.compendium.models import CompendiumEntry
from sheets.core import games
from sheets.core.models import Character, Table
from sheets.core.state import TableState
from sheets.core.writing import locked
from sheets.games.state import newer_version
from sheets.prep.models import Encounter
from sheets.prep.services import encounters, prepared


class Affected(NamedTuple):
    name: str
    notes: list[str]


class Offer(NamedTuple):
    id: str
    number: int
    changes: list[str]
    characters: list[Affected]


def offer(table: TableState, seat: Seat) -> Offer | None:
    prepared.check_gm(table, seat)
    if (newer := newer_version(table)) is None:
        return None
    old, new = table.ruleset, registry.get_ruleset(newer.id)
    affected = [
        Affected(one.name, list(carry_character(old, new, json.loads(table.image[key])).notes))
        for key, one in table.snapshot.game.characters.items()
    ]
    return Offer(*newer, what_changes(old, new), [one for one in affected if one.notes])


def take(table_id: str, seat_id: str, ruleset_id: str) -> None:
    """`ruleset_id` is the version that the GM was shown."""
    with locked(table_id) as writer:
        prepared.check_gm(writer.table, writer.table.seat(seat_id))
        if ruleset_id == writer.table.ruleset_id:
            return
        if (newer := newer_version(writer.table)) is None or newer.id != ruleset_id:
            raise Refusal(_("That is not the newest version. Look again at what will change."))
        old, new = writer.table.ruleset, registry.get_ruleset(newer.id)
        writer.forget_undo()
        stated = carry_table(old, new, json.loads(writer.table.image[TABLE]))
        document = dump(new, load_table(new, json.dumps(stated)))
        Table.objects.filter(pk=table_id).update(ruleset=new.id, document=document, has_redo=False)
        for row in Character.objects.filter(table=table_id):
            row.document = dump(new, games.carried(old, new, load_character(old, row.document)))
            row.save(update_fields=["document"])
        _carry_preparation(table_id, old, new)
        writer.reload()
        writer.table.snapshot  # noqa: B018  (a table that would not open is rolled back)
        writer.announce("table", f"The table now plays version {newer.number} of {new.name}.")


def _carry_preparation(table_id: str, old: Ruleset, new: Ruleset) -> None:
    for encounter in Encounter.objects.filter(table=table_id):
        kinds = zip(json.loads(encounter.foes), encounters.foes_of(encounter), strict=True)
        encounter.foes = json.dumps(
            [row | {"file": games.in_version(one.file, new).as_document()} for row, one in kinds]
        )
        encounter.save(update_fields=["foes"])
    for entry in CompendiumEntry.objects.filter(table=table_id):
        entry.hold(Thing.model_validate(carry_thing(old, new, json.loads(entry.document))))
        entry.save(update_fields=["document"])
