from typing import Any

from django.db import migrations


def find_stays(apps: Any, schema_editor: Any) -> None:
    """A move has always left an entry at the table that the character went from."""
    entries, characters, stays = (
        apps.get_model("sheets", name).objects for name in ("Entry", "Character", "Stay")
    )
    moves = entries.filter(action="leave").order_by("id")
    for table, place, about, time in moves.values_list(
        "table", "table__name", "characters", "created"
    ):
        for character in characters.filter(pk__in=about.split()).exclude(table=table):
            stays.update_or_create(
                character=character, table_id=table, defaults={"place": place, "ended": time}
            )


class Migration(migrations.Migration):
    dependencies = [("sheets", "0009_stays")]

    operations = [migrations.RunPython(find_stays, migrations.RunPython.noop)]
