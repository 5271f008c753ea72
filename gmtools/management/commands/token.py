from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError

from gmtools.accounts.models import User
from gmtools.database import prepare_database
from sheets.services import tokens


class Command(BaseCommand):
    help = "Print a new API token for a user."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user")
        parser.add_argument("--create", action="store_true", help="make the account if it is new")

    def handle(self, *, user: str, create: bool, **_: Any) -> None:
        prepare_database()
        account = User.objects.filter(username__iexact=user).first()
        if account is None and not create:
            raise CommandError(f"There is no user called {user!r}. Add --create to make one.")
        if account is None:
            account = User(username=user)
            account.set_unusable_password()
            try:
                account.full_clean()
            except ValidationError as error:
                raise CommandError(f"{user!r} cannot be a user name. {error.messages[0]}") from None
            account.save()
        self.stdout.write(tokens.issue_for_user(account.pk))
