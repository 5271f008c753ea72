import pytest
from django.test import Client

from tests.cast import Member
from tests.server import PASSWORD


@pytest.fixture
def ada(db):
    """Signed in with a password of her own."""
    member = Member("Ada")
    member.user.set_password(PASSWORD)
    member.user.save()
    member.browser.post("/accounts/login/", {"username": "Ada", "password": PASSWORD})
    return member


@pytest.fixture
def signs_in():
    def attempt(name, password):
        form = {"username": name, "password": password}
        return Client().post("/accounts/login/", form).status_code == 302

    return attempt
