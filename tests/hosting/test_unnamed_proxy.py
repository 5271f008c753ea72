"""A proxy on a port of its own that passes `Host` without the port, and no GMTOOLS_URL."""

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.cast import new_client
from tests.server import Server

PAGE = "http://localhost:8443"


def test_a_socket_is_told_that_the_address_is_the_cause(tmp_path):
    with Server.ready(tmp_path / "data") as server:
        url = f"ws://127.0.0.1:{server.port}/tables/{'a' * 16}/live/table"
        for origin, reason in [(PAGE, "address"), (server.url, "")]:
            with connect(url, origin=origin, proxy=None) as socket:
                with pytest.raises(ConnectionClosed) as closed:
                    socket.recv(20)
                assert (closed.value.rcvd.code, closed.value.rcvd.reason) == (4404, reason)


def test_a_form_is_told_that_the_address_is_the_cause(db):
    client = new_client(enforce_csrf_checks=True, headers={"Host": "localhost", "Origin": PAGE})
    reply = client.post("/accounts/login/")
    assert reply.status_code == 403 and "GMTOOLS_URL" in reply.text
