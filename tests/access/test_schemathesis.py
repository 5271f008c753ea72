"""Requests made from the API's own description get replies that the description allows."""

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.access.features import API_IDS
from tests.caps import capped

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_headers_conformance,
    response_schema_conformance,
]
# A made-up id would stop every request at a 404.
IDS = {
    "table_id": "$table",
    "character_id": "$hero",
    "seat_id": "$guest_seat",
    "deck_id": "$deck",
    "encounter_id": "$encounter",
    "handout_id": "$handout",
    "note_id": "$note",
    "random_table_id": "$random_table",
    "foe_id": "$library_foe",
    "ruleset_id": "d20-basic",
    "name": "roll",
    "number": 1,
}


@pytest.fixture
def schema(scene):
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)  # it would end the test's transaction
    yield schemathesis.openapi.from_wsgi("/api/v1/openapi.json", WSGIHandler())
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def statuses_from(scene, operation, examples):
    statuses, ids = set(), scene.filled(IDS | API_IDS)
    real = {one.name: ids[one.name] for one in operation.path_parameters if one.name in ids}
    modes = [operation.as_strategy(generation_mode=mode) for mode in GenerationMode]
    headers = {"Authorization": f"Bearer {scene.gm.token}", "Accept-Encoding": "identity"}
    takes_input = operation.body or operation.query

    @seed(examples)
    @settings(
        max_examples=examples if takes_input else 1,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(st.one_of(modes) if takes_input else modes[0])
    def send(case):
        case.path_parameters = {**(case.path_parameters or {}), **real}
        with scene.trying(), capped(cpu_seconds=20):
            reply = case.call(headers=headers)
        case.validate_response(reply, checks=CHECKS)
        statuses.add(reply.status_code)

    send()
    return statuses


@pytest.mark.parametrize("examples", [3, pytest.param(15, marks=pytest.mark.soak)])
def test_the_api_keeps_to_its_description(scene, schema, examples):
    succeeded, failures = [], []
    for found in schema.get_all_operations():
        operation = found.ok()
        try:
            succeeded.append(200 in statuses_from(scene, operation, examples))
        except (Exception, BaseExceptionGroup) as failure:
            causes = getattr(failure, "exceptions", [failure])
            failures.append(f"{operation.label}: {causes[0]!r:.600}")
    assert not failures, "\n".join(failures)
    assert sum(succeeded) > len(succeeded) / 2  # or the requests are stopped at the door
