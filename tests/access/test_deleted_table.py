"""A deleted table, by every route that names it or something at it, as everyone who sat there."""

import re

import pytest

from sheets.core.models import Character
from tests.access.routes import ROUTES
from tests.access.test_walk import noting_writes

AT_THE_TABLE = re.compile(r"/(tables/\$table|characters/\$foe|join/\$code|seat/\$|tv/\$)")


@pytest.mark.parametrize("role", ["gm", "player", "guest", "tv"])
def test_no_route_reaches_a_deleted_table(scene, role):
    routes = [one for one in ROUTES if AT_THE_TABLE.search(one.path)]
    assert len(routes) > 100
    faults = []
    with scene.trying():
        scene.gm.call("DELETE", "")
        assert Character.objects.filter(table=scene.gm.table).exists()
        for route in routes:
            with noting_writes() as writes:
                status = scene.send(role, **scene.request(route)).status_code
            # Some refuse a guest for having no account, before they look for the table.
            if writes or not (status == 404 or status == route.who[role] == 403):
                faults.append(f"{route}: {status}")
    assert not faults, "\n".join(faults)
