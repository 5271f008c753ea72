"""A session that a process has verified ends at once, whichever process ends it."""

from datetime import timedelta

import pytest
from django.contrib.auth import get_user_model
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone


def rolls(member):
    path, form = f"/tables/{member.table}/actions/roll/", {"params": '{"expression": "d6"}'}
    return member.browser.post(path, form, headers={"HX-Request": "true"})


def account(member):
    return get_user_model().objects.filter(pk=member.user.pk)


# Straight to the database, as another process would.
ENDINGS = {
    "signed out": lambda member: Session.objects.all().delete(),
    "expired": lambda member: Session.objects.update(expire_date=timezone.now() - timedelta(1)),
    "new password": lambda member: account(member).update(password="another"),
    "deactivated": lambda member: account(member).update(is_active=False),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_very_next_action_is_refused(cast, ending):
    assert [rolls(cast.player).status_code for _ in range(2)] == [204, 204]
    ENDINGS[ending](cast.player)
    assert [rolls(cast.player).status_code for _ in range(2)] == [404, 404]


def test_a_verified_session_takes_one_query_and_the_reply_varies_with_the_cookie(cast):
    rolls(cast.gm)
    with CaptureQueriesContext(connection) as queries:
        reply = rolls(cast.gm)
    assert reply.status_code == 204 and "Cookie" in reply["Vary"]
    assert sum("django_session" in one["sql"] or "password" in one["sql"] for one in queries) == 1


def test_a_browser_that_signs_in_as_another_account_loses_the_first_ones_seat(cast):
    rolls(cast.gm)
    stranger = get_user_model().objects.create_user("Stranger")
    cast.gm.browser.force_login(stranger, "django.contrib.auth.backends.ModelBackend")
    assert rolls(cast.gm).status_code == 404


def test_the_token_of_a_deactivated_account_opens_nothing(cast):
    account(cast.player).update(is_active=False)
    assert cast.player.api("GET", "").status_code == 401
    assert cast.guest.api("GET", "").status_code == 200
