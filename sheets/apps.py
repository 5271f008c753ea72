from django.apps import AppConfig
from django.urls import register_converter

from sheets.base.ids import IdConverter
from sheets.features import modules_named


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        register_converter(IdConverter, "id")
        modules_named("state")
        modules_named("registration")
