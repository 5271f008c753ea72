"""A command that needs the rules and no database."""

import sys
from io import TextIOWrapper
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rulesets.engine import Refusal


class RulesCommand(BaseCommand):
    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # a pipe on Windows cannot hold every name
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None
