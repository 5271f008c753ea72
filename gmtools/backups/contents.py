"""Which of the database's tables a backup holds."""

from django.db.models import Model

from gmtools import schema

# Failed log-ins matter for minutes, and hold strangers' text that PostgreSQL might refuse.
LEFT_OUT = {"axes"}
# These fill without anybody having made anything.
_HOUSEKEEPING = {"auth", "contenttypes", "sessions"}


def saved_models() -> dict[str, type[Model]]:
    """As the database has them now, which may be before the latest migrations."""
    models = schema.models_after(schema.applied_migrations())
    return {key: one for key, one in sorted(models.items()) if one._meta.app_label not in LEFT_OUT}


def columns_of(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def holds_data() -> bool:
    ours = (one for one in saved_models().values() if one._meta.app_label not in _HOUSEKEEPING)
    return any(model._base_manager.exists() for model in ours)
