from django.apps import AppConfig
from django.urls import register_converter


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        from sheets import signals  # noqa: F401  (importing connects them)
        from sheets.base.ids import IdConverter

        register_converter(IdConverter, "id")
