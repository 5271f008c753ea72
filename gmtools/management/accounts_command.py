"""A command that the site's operator runs on its accounts."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from gmtools.accounts.models import User
from gmtools.database import prepare_database
from rulesets.engine import Refusal


class AccountsCommand(BaseCommand):
    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        prepare_database()
        try:
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(str(refusal)) from None

    def find_user(self, name: str) -> User | None:
        return User.objects.named(name)

    def print_link(self, path: str) -> None:
        self.stdout.write(f"{settings.PUBLIC_URL or 'http://localhost:8000'}{path}")
