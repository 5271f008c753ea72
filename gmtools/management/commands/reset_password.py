from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.tokens import default_token_generator
from django.core.management import CommandError
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from gmtools.management.accounts_command import AccountsCommand


class Command(AccountsCommand):
    help = "Print a one-time link at which a user chooses a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("user")

    def handle(self, *, user: str, **_: Any) -> None:
        if (account := self.find_user(user)) is None:
            raise CommandError(f"There is no user called {user!r}.")
        whose = urlsafe_base64_encode(str(account.pk).encode())
        token = default_token_generator.make_token(account)
        self.print_link(reverse("password-choose", args=[whose, token]))
