"""Checking a table file in a worker, where a large one cannot hold up play."""

from typing import TYPE_CHECKING

import django
from django.apps import apps

if TYPE_CHECKING:
    from sheets.archives.checking import Checked


def check_in_worker(content: bytes) -> "Checked":
    if not apps.ready:
        django.setup()  # for the models and the services' limits; it opens no database
    from sheets.archives.checking import check

    return check(content)
