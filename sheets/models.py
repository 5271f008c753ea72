"""Django looks for the app's models here. Each feature holds its own."""

from sheets.features import modules_named

modules_named("models")
