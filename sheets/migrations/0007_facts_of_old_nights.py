"""Recaps were worked out from the log. What it tells is now recorded once, so that they stay."""

import json
from typing import Any

from django.db import migrations
from pydantic import TypeAdapter

from rulesets.engine import Event
from rulesets.engine.rpg.facts import Fact
from rulesets.engine.rpg.old_facts import OldLog

BATCH = 1000


def record_facts(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    entries, characters, nights = (
        apps.get_model("sheets", name)._base_manager.using(database)
        for name in ("Entry", "Character", "Night")
    )
    events, facts = TypeAdapter(list[Event]), TypeAdapter(list[Fact])
    for table in set(nights.values_list("table_id", flat=True)):
        documents = characters.filter(table_id=table).values_list("id", "document")
        log = OldLog({key: json.loads(document) for key, document in documents})
        rows, last = entries.filter(table_id=table).only("events", "undone").order_by("id"), 0
        while batch := list(rows.filter(id__gt=last)[:BATCH]):
            telling = []
            for entry in batch:
                if found := log.facts_of(events.validate_json(entry.events), undone=entry.undone):
                    entry.facts = facts.dump_json(found, exclude_defaults=True).decode()
                    telling.append(entry)
            entries.bulk_update(telling, ["facts"], batch_size=100)
            last = batch[-1].id


class Migration(migrations.Migration):
    dependencies = [("sheets", "0006_recap_facts")]

    operations = [migrations.RunPython(record_facts, migrations.RunPython.noop)]
