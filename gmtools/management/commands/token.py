from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError

from gmtools.accounts.models import User
from gmtools.management.accounts_command import AccountsCommand
from sheets.core import tokens


class Command(AccountsCommand):
    help = "Print a new API token for a user."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user")
        parser.add_argument("--create", action="store_true", help="make the account if it is new")

    def handle(self, *, user: str, create: bool, **_: Any) -> None:
        account = self.find_user(user)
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
