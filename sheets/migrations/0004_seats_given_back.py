"""Mark the seats whose present key a GM made, and so has seen."""

from datetime import timedelta
from typing import Any

from django.db import migrations

SAME_REQUEST = timedelta(seconds=5)


def mark(apps: Any, _editor: Any) -> None:
    announcements = apps.get_model("sheets", "Entry").objects.filter(
        action="seat", events__contains=" gets a new link to their seat."
    )
    seats = apps.get_model("sheets", "Seat").objects
    for table, time in announcements.values_list("table", "created"):
        seats.filter(
            table=table, tv=False, tokens__created__range=(time, time + SAME_REQUEST)
        ).update(custody="handed")


class Migration(migrations.Migration):
    dependencies = [("sheets", "0003_claims_and_lockers")]

    operations = [migrations.RunPython(mark, migrations.RunPython.noop)]
