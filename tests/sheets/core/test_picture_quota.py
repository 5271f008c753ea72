import pytest

from tests.cast import Cast
from tests.pictures import picture_file

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")


def new_handout(gm):
    return f"handouts/{gm.call('POST', 'handouts', {'name': 'Map'})['id']}/picture"


def test_the_pictures_at_all_of_a_gms_tables_share_one_limit(cast, monkeypatch):
    gm, picture = cast.gm, picture_file()
    first, portrait = new_handout(gm), f"characters/{cast.player.add('Brakka')}/portrait"
    gm.call("PUT", first, picture)
    monkeypatch.setattr("sheets.core.picture_quota.MAX_BYTES", len(gm.api("GET", first).content))
    gm.call("PUT", first, picture)  # in the place of the old one
    assert cast.player.api("PUT", portrait, picture).status_code == 409
    assert cast.player.api("GET", portrait).status_code == 404
    assert gm.api("POST", "/tables/import", gm.api("GET", "export").content).status_code == 409
    assert len(gm.call("GET", "/tables")) == 1

    other = Cast(prefix="Other").gm
    other.call("PUT", new_handout(other), picture)

    gm.table = gm.call("POST", "/tables", {"name": "Second", "ruleset": "d20-basic"})["id"]
    second = new_handout(gm)
    assert gm.api("PUT", second, picture).status_code == 409
    gm.call("DELETE", f"/tables/{cast.table}/{first}")
    gm.call("PUT", second, picture)
