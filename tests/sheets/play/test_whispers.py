import pytest

from tests.cast import Cast

SECRET = "the butler did it"


def whisper(member, *to, text=SECRET, **headers):
    return member.api("POST", "whispers", {"to": [one.seat for one in to], "text": text}, **headers)


def heard(member):
    return [text for text in member.log() if "whispers" in text]


def test_a_whisper_reaches_its_speaker_and_hearers_once_and_not_even_the_gm_besides(cast):
    assert whisper(cast.player, cast.guest).status_code == 200
    assert heard(cast.player) == heard(cast.guest) == [f"Player whispers to Guest: {SECRET}"]
    assert heard(cast.gm) == heard(cast.onlooker) == []


def test_a_repeated_request_whispers_once(cast):
    for _ in range(2):
        whisper(cast.gm, cast.player, cast.guest, **{"Idempotency-Key": "once"})
    assert heard(cast.guest) == [f"GM whispers to Player, Guest: {SECRET}"]


def test_undo_passes_over_a_whisper(cast):
    cast.gm.do("roll", expression="d6")
    whisper(cast.gm, cast.player)
    assert "rolls" in cast.gm.api("POST", "undo").json()["events"][0]["text"]
    assert len(heard(cast.player)) == 1


def test_bad_whispers_are_refused_and_nobody_hears_them(cast):
    stranger = Cast(prefix="Other").player
    replies = [
        (422, whisper(cast.gm)),
        (422, whisper(cast.gm, cast.gm)),
        (422, whisper(cast.gm, cast.player, stranger)),
        (422, whisper(cast.gm, cast.player, text="  ")),
        (422, whisper(cast.gm, cast.player, text="x" * 2001)),
        (403, whisper(cast.onlooker, cast.player)),
        (404, whisper(cast.outsider, cast.player)),
    ]
    assert [reply.status_code for _, reply in replies] == [status for status, _ in replies]
    assert heard(cast.player) == []


@pytest.mark.django_db
def test_a_microgame_has_no_whispers():
    cast = Cast("bullet-poker")
    assert whisper(cast.player, cast.guest).status_code == 409
