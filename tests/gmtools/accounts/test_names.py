import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.db import IntegrityError
from django.test import Client

from gmtools.accounts.models import User
from tests.server import PASSWORD

SAMPLE = Path(__file__).parents[3] / "fixtures/formats/backup-v1.zip"


@pytest.mark.parametrize(
    ("name", "other"), [("Иван", "иван"), ("élodie", "Élodie"), ("Straße", "STRASSE")]
)
def test_a_name_is_the_same_in_any_case(db, settings, signs_in, name, other):
    settings.SIGNUP = "open"
    Client().post("/accounts/sign-up/", {"username": name, "password": PASSWORD})
    assert signs_in(other, PASSWORD)
    again = Client().post("/accounts/sign-up/", {"username": other, "password": PASSWORD})
    assert "is taken" in again.text
    with pytest.raises(IntegrityError):
        User.objects.create_user(other)


def test_both_of_an_old_pair_survive_a_restore(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path / "site"
    with ZipFile(SAMPLE) as old, ZipFile(backup := tmp_path / "pair.zip", "w") as new:
        for member in old.namelist():
            content = old.read(member)
            if "accounts.user.jsonl" in member:
                for was, name in (("d20-basic-GM", "élodie"), ("d20-basic-Player", "Élodie")):
                    content = content.replace(f'"{was}"'.encode(), json.dumps(name).encode())
            new.writestr(member, content)
    call_command("restore", backup, replace=True)
    assert [User.objects.named(one).pk for one in ("élodie", "Élodie", "ÉLODIE")] == [1, 2, 1]
    User.objects.named("Élodie").save()
