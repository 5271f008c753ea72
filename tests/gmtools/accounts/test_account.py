from django.test import Client

from sheets.core.models import Token
from tests.cast import Member
from tests.server import PASSWORD

NEW = "another long password"


def test_changing_the_password_signs_out_every_other_browser(ada, signs_in):
    elsewhere = Client()
    elsewhere.post("/accounts/login/", {"username": "ada", "password": PASSWORD})
    assert elsewhere.get("/accounts/").status_code == 200
    ada.browser.post("/accounts/password/", {"password": PASSWORD, "new_password": NEW})
    assert ada.browser.get("/accounts/").status_code == 200
    assert elsewhere.get("/accounts/").status_code == 302
    assert signs_in("Ada", NEW) and not signs_in("Ada", PASSWORD)


def test_the_password_and_address_change_only_with_the_current_password(ada, settings, signs_in):
    settings.MAIL_CONFIGURED = True
    wrong = {"password": "a guess", "new_password": NEW, "email": "ada@example.org"}
    assert "not your password" in ada.browser.post("/accounts/password/", wrong).text
    page = ada.browser.post("/accounts/email/", wrong).text
    assert "not your password" in page and "ada@example.org" in page
    ada.user.refresh_from_db()
    assert ada.user.email == "" and signs_in("Ada", PASSWORD)
    ada.browser.post("/accounts/email/", wrong | {"password": PASSWORD})
    ada.user.refresh_from_db()
    assert ada.user.email == "ada@example.org"


def test_ten_wrong_passwords_lock_out_that_name_and_not_the_household(ada, signs_in):
    other = Member("Bo").user
    other.set_password(PASSWORD)
    other.save()
    for _ in range(10):
        signs_in("ada", "a guess")
    assert not signs_in("Ada", PASSWORD) and signs_in("Bo", PASSWORD)


def test_a_token_is_shown_once_stored_hashed_and_revoked_by_its_owner_alone(ada):
    ada.token = ada.browser.post("/accounts/tokens/", {"label": "<bot>"}).context["new_token"]
    page = ada.browser.get("/accounts/").text
    assert ada.token not in page + str(list(Token.objects.values())) and "&lt;bot&gt;" in page
    revoke = f"/accounts/tokens/{Token.objects.get(label='<bot>').id}/revoke/"
    assert Member("Bo").browser.post(revoke).status_code == 404
    assert ada.api("GET", "/tables").status_code == 200
    ada.browser.post(revoke)
    assert ada.api("GET", "/tables").status_code == 401
