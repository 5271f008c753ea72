"""Sockets and concurrent writes, against the real server."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.cast import character_file
from tests.server import Server


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def site(request, tmp_path_factory):
    data = tmp_path_factory.mktemp("live") / "data"
    with Server.ready(data, request.param) as server:
        yield server, server.http(server.token)


@pytest.fixture
def table(site):
    server, gm = site
    made = gm.post("tables", json={"name": "Live", "ruleset": "d20-basic"}).json()
    path = f"tables/{made['id']}"

    def join(name):
        return gm.post("join", json={"code": made["join_code"], "name": name}).json()

    def do(action, actor=None, /, api=gm, **params):
        api.post(
            f"{path}/actions/{action}", json={"actor": actor, "params": params}
        ).raise_for_status()

    def watch(token, origin=server.url):
        url = f"ws://127.0.0.1:{server.port}/{path}/live/table"
        cookie = {"Cookie": f"seat_{made['id']}={token}"}
        return sockets.enter_context(
            connect(url, origin=origin, additional_headers=cookie, proxy=None)
        )

    with ExitStack() as sockets:
        yield SimpleNamespace(server=server, gm=gm, path=path, join=join, do=do, watch=watch)


def first_update(socket):
    socket.send('{"number": 1, "look": {}}')
    return json.loads(socket.recv(20))


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(20)
    return closed.value.rcvd.code


def test_a_viewer_gets_only_what_changed_and_nothing_for_a_secret(table):
    hero = table.gm.post(f"{table.path}/characters", json=character_file("Hero")).json()["id"]
    table.do("add-foes", name="2 goblins")
    socket = table.watch(table.join("Ana")["token"])
    assert len(first_update(socket)["slots"]["roster"]) == 5  # two headings and three rows
    table.do("add-foes", name="Ogre", hidden=True)
    table.do("roll", expression="d20", secret=True)
    table.do("damage", hero, amount=1)
    update = json.loads(socket.recv(20))
    assert list(update["fragments"]) == [f"row-{hero}"]
    assert "Ogre" not in str(update) and len(update["log"]) == 1


def test_a_socket_needs_a_seat_and_our_own_origin(table):
    token = table.join("Ana")["token"]
    assert close_code(table.watch("no-such-key")) == 4404
    assert close_code(table.watch(token, origin="http://elsewhere.test")) == 4404
    assert close_code(table.watch(token, origin=None)) == 4404


@pytest.mark.parametrize(("method", "tail"), [("DELETE", ""), ("POST", "/token")])
def test_an_open_socket_closes_when_its_seat_or_key_goes(table, method, tail):
    guest = table.join("Ana")
    socket = table.watch(guest["token"])
    first_update(socket)
    table.gm.request(method, f"{table.path}/seats/{guest['seat']}{tail}").raise_for_status()
    assert close_code(socket) == 4001
    assert close_code(table.watch(guest["token"])) == 4404


def test_a_seat_has_thirty_sockets_at_most_and_takes_none_from_the_others(table):
    token = table.join("Ana")["token"]
    sockets = [table.watch(token) for _ in range(30)]
    assert close_code(table.watch(token)) == 1013
    assert "fragments" in first_update(sockets[-1])
    assert "fragments" in first_update(table.watch(table.join("Ben")["token"]))
    sockets[0].close()
    assert "fragments" in first_update(table.watch(token))


def test_nonsense_up_the_socket_is_ignored(table):
    socket = table.watch(table.join("Ana")["token"])
    for message in ("{", '{"look": {"focus": 3}}', b"\xff", "ping"):
        socket.send(message)
    assert socket.recv(20) == "{}"
    assert "fragments" in first_update(socket)


def test_four_players_who_submit_at_the_same_instant_all_count(table):
    file = character_file("Troll", {"fixed": {"max_hp": 100}})
    troll = table.gm.post(f"{table.path}/characters", json=file).json()["id"]
    players = [table.server.http(table.join(name)["token"]) for name in "ABCD"]

    def play(api):
        for _ in range(5):
            table.do("roll", api=api, expression="d6")
            table.do("damage", troll, amount=1)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, players))
    assert table.gm.get(table.path).json()["characters"][0]["derived"]["hp"] == 80
    entries = table.gm.get(f"{table.path}/log?limit=200").json()["entries"]
    assert sum(entry["events"][0]["kind"] == "roll" for entry in entries) == 20
