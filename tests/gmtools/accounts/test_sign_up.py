from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from gmtools.accounts import invitations
from gmtools.accounts.models import Invitation, User
from tests.server import PASSWORD


def sign_up(browser, name, path="/accounts/sign-up/", password=PASSWORD):
    return browser.post(path, {"username": name, "password": password})


def invitation_from(member):
    return member.browser.post("/accounts/invitations/").context["new_invitation"]


@pytest.mark.parametrize(
    ("mode", "stranger", "guest"),
    [("open", 302, 302), ("invitation", 403, 302), ("closed", 403, 403)],
)
def test_who_may_sign_up(cast, settings, mode, stranger, guest):
    settings.SIGNUP = mode
    assert sign_up(Client(), "stranger").status_code == stranger
    assert sign_up(cast.guest.browser, "seated").status_code == guest


def test_an_invitation_makes_one_account_and_a_typing_mistake_does_not_spend_it(ada):
    link = invitation_from(ada)
    assert "too short" in sign_up(Client(), "bo", link, "short").text
    assert "taken" in sign_up(Client(), "ADA", link).text
    assert sign_up(Client(), "bo", link).status_code == 302
    assert sign_up(Client(), "cy", link).status_code == 404
    assert sorted(User.objects.values_list("username", flat=True)) == ["Ada", "bo"]


def test_an_invitation_is_stored_hashed_and_can_lapse_or_be_withdrawn(ada):
    link = invitation_from(ada)
    assert link.split("/")[-2] not in str(list(Invitation.objects.values()))
    Invitation.objects.update(expires=timezone.now() - timedelta(seconds=1))
    assert Client().get(link).status_code == 404
    link = invitation_from(ada)
    assert Client().get(link).status_code == 200
    ada.browser.post("/accounts/invitations/withdraw/")
    assert Client().get(link).status_code == 404


def test_unused_invitations_are_limited(ada):
    for _ in range(invitations.MAX_OPEN):
        invitations.new_path(ada.user)
    assert ada.browser.post("/accounts/invitations/").status_code == 409


def test_a_closed_site_takes_the_operator_s_invitation_alone(ada, settings, monkeypatch):
    monkeypatch.setattr("gmtools.management.accounts_command.prepare_database", lambda: None)
    members_link = invitation_from(ada)
    settings.SIGNUP = "closed"
    assert ada.browser.post("/accounts/invitations/").status_code == 403
    assert sign_up(Client(), "bo", members_link).status_code == 404
    call_command("invite", stdout=(printed := StringIO()))
    assert sign_up(Client(), "bo", printed.getvalue().strip()).status_code == 302
