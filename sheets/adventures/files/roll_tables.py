"""Foundry's RollTable files, as an adventure that holds only tables."""

from typing import Any

from django.utils.translation import gettext as _

from sheets.adventures.files.imported import Imported
from sheets.adventures.rendering import in_their_language
from sheets.random_tables.reader.foundry import read_roll_table


def read_foundry(data: Any) -> Imported:
    with in_their_language():
        table = read_roll_table(data)
    name = table.name or _("Table")
    parts = [f"# {name}", table.description, f"## {name}", table.text]
    warnings = [_(sentence) % values for sentence, values in table.remarks]
    return Imported(
        "\n\n".join(filter(None, parts)) + "\n", warnings=warnings, tables=[(name, table.text)]
    )
