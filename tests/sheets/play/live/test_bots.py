import signal
import time

from sheets.play.live.bots import pause
from tests.server import Server


def test_a_pause_varies_round_the_setting(settings):
    settings.BOT_PAUSE = 3
    pauses = [pause() for _ in range(200)]
    assert 2 <= min(pauses) < 2.5 and 3.5 < max(pauses) <= 4


def test_bots_carry_on_after_the_server_is_killed(tmp_path):
    with Server.ready(tmp_path / "data", GMTOOLS_BOT_PAUSE="600") as server:
        api = server.http(server.token)
        made = api.post("tables", json={"name": "Saloon", "ruleset": "bullet-poker"})
        table = f"tables/{made.json()['id']}"
        api.post(f"{table}/bots").raise_for_status()
        api.post(f"{table}/actions/start").raise_for_status()
        own_seat = api.get(table).json()["seat"]["id"]
        api.patch(f"{table}/seats/{own_seat}", json={"bot": True}).raise_for_status()
        assert [one["call"] for one in api.get(table).json()["state"]["players"]] == [None, None]

        server.stop(signal.SIGKILL)
        server.environment["GMTOOLS_BOT_PAUSE"] = "0.01"
        server.start()
        deadline = time.monotonic() + 60
        while not api.get(table).json()["state"]["winners"]:
            assert time.monotonic() < deadline, server.output
            time.sleep(0.1)
    assert "Traceback" not in server.output
