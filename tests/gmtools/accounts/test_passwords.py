import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from tests.server import PASSWORD

NEW = {"password": PASSWORD, "new_password": "another long password"}


def choose_at(text):
    browser = Client()
    browser.post(browser.get(re.search(r"/accounts/reset/\S+", text)[0]).url, NEW)


@pytest.mark.parametrize("way", ["page", "mail", "command"])
def test_a_new_password_revokes_the_accounts_tokens(ada, way, settings, mailoutbox, monkeypatch):
    assert ada.api("GET", "/tables").status_code == 200
    if way == "page":
        ada.browser.post("/accounts/password/", NEW)
    elif way == "mail":
        settings.MAIL_CONFIGURED = True
        ada.browser.post("/accounts/email/", {"password": PASSWORD, "email": "ada@example.org"})
        Client().post("/accounts/reset/", {"email": "ada@example.org"})
        choose_at(mailoutbox[0].body)
    else:
        monkeypatch.setattr("gmtools.management.accounts_command.prepare_database", lambda: None)
        call_command("reset_password", "Ada", stdout=(printed := StringIO()))
        choose_at(printed.getvalue())
    assert ada.api("GET", "/tables").status_code == 401
