from typing import Any

from gmtools.accounts import invitations
from gmtools.management.accounts_command import AccountsCommand


class Command(AccountsCommand):
    help = "Print a one-time link that makes an account."

    def handle(self, **_: Any) -> None:
        self.print_link(invitations.new_path())
