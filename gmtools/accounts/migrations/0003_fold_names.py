"""Accounts whose names differ only in case all stay, numbered from the oldest."""

import unicodedata
from collections import Counter
from typing import Any

from django.db import migrations


def fold(apps: Any, _editor: Any) -> None:
    users = apps.get_model("accounts", "User")._base_manager
    seen: Counter[str] = Counter()
    for key, name in list(users.order_by("id").values_list("id", "username")):
        folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
        users.filter(pk=key).update(folded_name=folded, namesake=seen[folded])
        seen[folded] += 1


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_folded_names")]

    operations = [migrations.RunPython(fold, migrations.RunPython.noop)]
