import io
import json

import pytest
from PIL import Image

from tests.cast import character_file

pytestmark = pytest.mark.usefixtures("jobs_in_this_process")


def exported(member, character, query=""):
    return json.loads(member.browser.get(f"/characters/{character}/export/{query}").content)


def test_private_notes_are_exported_only_when_asked_for(cast):
    character = cast.player.add("Pell", notes="open", private_notes="secret")
    assert "private_notes" not in exported(cast.player, character)
    assert exported(cast.player, character)["notes"] == "open"
    assert exported(cast.player, character, "?private_notes=true")["private_notes"] == "secret"
    assert "private_notes" not in exported(cast.gm, character, "?private_notes=true")


def test_the_portrait_travels_in_the_file(cast):
    character = cast.player.add("Pell")
    Image.new("RGB", (40, 30), "red").save(picture := io.BytesIO(), "PNG")
    cast.player.call("PUT", f"characters/{character}/portrait", picture.getvalue())
    copy = cast.guest.call("POST", "characters", exported(cast.player, character))["id"]
    first, second = (
        cast.guest.api("GET", f"characters/{one}/portrait").content for one in (character, copy)
    )
    assert first == second
    assert Image.open(io.BytesIO(second)).size == (40, 30)


def test_a_portrait_that_is_no_picture_adds_nobody(cast):
    reply = cast.player.api("POST", "characters", character_file("Pell", portrait="AAAA"))
    assert reply.status_code == 422
    assert "not a picture" in reply.json()["detail"]
    assert cast.gm.view()["characters"] == []
