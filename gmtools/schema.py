"""Which migrations a database has had, and the models as they were then."""

from collections.abc import Collection, Iterable
from typing import TypeAlias

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

MigrationKey: TypeAlias = tuple[str, str]  # an app's label and a migration's name


def applied_migrations() -> list[MigrationKey]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def first_unknown(migrations: Iterable[MigrationKey]) -> str | None:
    """A migration that only a newer version can have made."""
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(key for one in on_disk.values() for key in one.replaces)}
    return next((".".join(key) for key in migrations if key not in known), None)


def models_after(migrations: Collection[MigrationKey]) -> dict[str, type[Model]]:
    """By label, with the tables behind many-to-many fields."""
    loader = MigrationLoader(connection)
    nodes = [key for key in migrations if key in loader.graph.nodes]
    if not nodes:
        return {}
    models = loader.project_state(nodes).apps.get_models(include_auto_created=True)
    stored = (model for model in models if model._meta.managed and not model._meta.proxy)
    return {model._meta.label_lower: model for model in stored}
