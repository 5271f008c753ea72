"""Runs the tests that use Django's test database, and only those, on a throwaway PostgreSQL.

    python -m tests.on_postgres [pytest's arguments]

A test that is skipped fails instead, unless its reason says that it is about SQLite.
"""

import os
import subprocess
import sys

import pytest
from django.db import connection


def pytest_collection_modifyitems(items):
    assert connection.vendor == "postgresql"
    items[:] = [
        item
        for item in items
        if item.get_closest_marker("django_db") or "django_db_setup" in item.fixturenames
    ]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and isinstance(report.longrepr, tuple):
        reason = report.longrepr[2]
        if "sqlite" not in reason.lower():
            report.outcome, report.longrepr = "failed", f"Not run on PostgreSQL. {reason}"
    return report


if __name__ == "__main__":
    from tests.postgres import shared_postgres

    command = [sys.executable, "-m", "pytest", "-p", "tests.on_postgres", *sys.argv[1:]]
    environment = {**os.environ, "TEST_DATABASE_URL": shared_postgres().url()}
    sys.exit(subprocess.call(command, env=environment))
