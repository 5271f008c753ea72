"""Tags for the parts of pages that only whoever runs a table sees."""

from datetime import datetime

from django import template
from django.http import HttpRequest

from sheets.base import addresses
from sheets.core.access import caller_of
from sheets.core.models import Table
from sheets.trash.services import deleted_tables

register = template.Library()
register.simple_tag(addresses.other_networks)


@register.simple_tag
def deleted_tables_of(request: HttpRequest) -> list[tuple[Table, datetime]]:
    tables = deleted_tables.of_caller(caller_of(request))
    return [(table, deleted_tables.kept_until(table)) for table in tables]
