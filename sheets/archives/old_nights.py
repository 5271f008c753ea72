"""Gives the nights of a version 1 file the facts that their recaps are told from."""

from contextlib import suppress

from rulesets.engine import Event, Malformed, validated
from rulesets.engine.rpg.old_facts import OldLog
from sheets.archives.table_file import TableFile


def record_facts(file: TableFile) -> None:
    log = OldLog({str(one.document.get("id")): one.document for one in file.characters})
    for entry in file.log if file.nights else ():
        with suppress(Malformed):  # checking the file says which event is at fault
            events = [validated(Event, one) for one in entry.events]
            entry.facts = log.facts_of(events, undone=entry.undone)
