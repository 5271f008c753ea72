import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

NEW = "another long password"


def choose_at(link):
    browser = Client()
    opened = browser.get(re.sub("^https?://[^/]+", "", link))
    return opened.status_code == 302 and browser.post(opened.url, {"new_password": NEW}).url == "/"


def test_a_mailed_link_works_once_and_names_the_site_s_own_address(
    ada, settings, mailoutbox, signs_in
):
    settings.MAIL_CONFIGURED, settings.PUBLIC_URL = True, "https://games.example.org"
    settings.ALLOWED_HOSTS = ["*"]
    ada.user.refresh_from_db()
    ada.user.email = "ada@example.org"
    ada.user.save()
    replies = [
        Client().post("/accounts/reset/", {"email": address}, headers={"Host": "other.example"})
        for address in ("nobody@example.org", "ADA@example.org")
    ]
    assert [reply.url for reply in replies] == ["/accounts/login/"] * 2
    (mail,) = mailoutbox
    link = re.search(r"https://games\.example\.org/\S+", mail.body)[0]
    assert mail.to == ["ada@example.org"] and "other.example" not in mail.body
    assert choose_at(link) and signs_in("Ada", NEW)
    assert not choose_at(link)


def test_a_site_without_mail_sends_none_and_names_the_command(ada, mailoutbox):
    ada.user.email = "ada@example.org"
    ada.user.save()
    page = Client().post("/accounts/reset/", {"email": "ada@example.org"}).text
    assert "gmtools reset-password" in page and not mailoutbox


def test_the_command_s_link_also_lifts_a_lock_out(ada, signs_in, monkeypatch):
    monkeypatch.setattr("gmtools.management.accounts_command.prepare_database", lambda: None)
    for _ in range(10):
        signs_in("Ada", "a guess")
    call_command("reset_password", "ada", stdout=(printed := StringIO()))
    assert choose_at(printed.getvalue().strip()) and signs_in("Ada", NEW)
    with pytest.raises(CommandError, match="no user called 'bo'"):
        call_command("reset_password", "bo")
