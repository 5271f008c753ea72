from django.apps import AppConfig
from django.urls import register_converter


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        from sheets.base.ids import IdConverter
        from sheets.seats import registration as signals  # noqa: F401  (importing connects them)

        register_converter(IdConverter, "id")
