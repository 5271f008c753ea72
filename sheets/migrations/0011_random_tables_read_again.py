"""Random tables have a new reader. Each keeps its odds, or is marked for its GM."""

from typing import Any

from django.db import migrations

from sheets.random_tables.reader.upgrading import upgrade


def read_again(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("sheets", "RandomTable").objects.using(schema_editor.connection.alias)
    for key in list(tables.values_list("pk", flat=True)):
        row = tables.filter(pk=key)
        text, notice = upgrade(row.get().text)
        row.update(text=text, notice=notice)


class Migration(migrations.Migration):
    dependencies = [("sheets", "0010_earlier_stays")]

    operations = [migrations.RunPython(read_again, migrations.RunPython.noop)]
