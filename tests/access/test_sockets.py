"""Every screen's socket as every role, through the ASGI application."""

import asyncio
import json

import pytest
from asgiref.testing import ApplicationCommunicator

from gmtools.asgi import application
from sheets.play.live.hub import Hub
from sheets.play.live.socket import NO_SEAT
from sheets.play.screens.catalog import SCREENS
from tests.access.features import SECRETS
from tests.access.odd import JSON_VALUES
from tests.access.scene import ROLES, SEATED

pytestmark = pytest.mark.django_db(transaction=True)  # the hub reads in a thread of its own

# The tablet is only for a browser that a GM has handed over, which nobody here has.
WHO = {"table": SEATED, "character": SEATED, "tv": SEATED, "tablet": ()}
ORIGIN = "http://testserver"
FOREIGN = ["", "null", "http://elsewhere.example", f"{ORIGIN}:81", f"{ORIGIN}.example", "http://["]


def first_push(scene, role, screen, look, origin=ORIGIN, before=()):
    """The first update as text, or the code that the socket is closed with."""
    cookies = getattr(scene, role).browser.cookies.values()
    headers = {
        "host": "testserver",
        "origin": origin,
        "cookie": "; ".join(f"{one.key}={one.value}" for one in cookies),
    }

    lent = f"tablet/{scene.names['hero']}/" if screen == "tablet" else ""

    async def watch():
        hub = Hub()
        scope = {
            "type": "websocket",
            "scheme": "ws",
            "path": f"/tables/{scene.table}/{lent}live/{screen}",
            "headers": [(name.encode(), text.encode()) for name, text in headers.items() if text],
            "state": {"hub": hub},
        }
        socket = ApplicationCommunicator(application, scope)
        await socket.send_input({"type": "websocket.connect"})
        for text in [*before, json.dumps({"number": 1, "look": look})]:
            await socket.send_input({"type": "websocket.receive", "text": text})
        assert (await socket.receive_output(60))["type"] == "websocket.accept"
        message = await socket.receive_output(60)
        socket.input_queue.put_nowait({"type": "websocket.disconnect"})
        await socket.wait(60)
        await hub.close()
        return message.get("text") or message["code"]

    return asyncio.run(watch())


def test_each_role_hears_what_it_may_and_no_secret_of_anothers(scene):
    assert WHO.keys() == SCREENS.keys()
    for screen, watchers in WHO.items():
        for role in ROLES:
            for name in ["hero", "foe", "hidden", "homebody"] if role in watchers else ["hero"]:
                look = dict.fromkeys(["focus", "pin", "keep-character"], scene.names[name])
                pushed = first_push(scene, role, screen, look)
                if role not in watchers:
                    assert pushed == NO_SEAT, (screen, role)
                    continue
                told = scene.secrets_in(str(pushed))
                assert all(role in SECRETS[secret] for secret in told), (screen, role, name, told)
                assert name != "hero" or "Brakka" in told, (screen, role)


def test_the_gms_tv_screen_holds_nothing_that_the_room_may_not_see(scene):
    told = scene.secrets_in(json.dumps(json.loads(first_push(scene, "gm", "tv", {}))["fragments"]))
    assert "Brakka" in told and all("tv" in SECRETS[secret] for secret in told)


def test_another_site_gets_no_socket_and_odd_messages_break_none(scene):
    for origin in FOREIGN:
        assert first_push(scene, "gm", "table", {}, origin) == NO_SEAT, origin
    odd = [*JSON_VALUES, *(f'{{"number": {one}, "look": {{"pin": {one}}}}}' for one in JSON_VALUES)]
    assert "Brakka" in first_push(scene, "guest", "table", {}, before=[None, *odd])
