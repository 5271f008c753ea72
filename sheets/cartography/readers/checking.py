"""One refusal for whatever can be wrong inside a map's file."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from pydantic import ValidationError
from shapely.errors import ShapelyError

from rulesets.engine.refusals import Malformed


@contextmanager
def refusing(what: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(str(step)[:30] for step in first["loc"])
        if first["type"] == "value_error":
            raise Malformed(first["msg"].removeprefix("Value error, "), field="file") from None
        if first["type"] == "missing":
            reason = _("%(what)s cannot be read: “%(where)s” is missing.")
        elif first["type"] == "too_long":
            reason = _("%(what)s cannot be read: there is too much in “%(where)s”.")
        else:
            reason = _("%(what)s cannot be read: “%(where)s” has a value that cannot be right.")
        raise Malformed(reason % {"what": what, "where": where}, field="file") from None
    except (ValueError, RecursionError, ShapelyError):
        reason = _("%(what)s cannot be read: it is damaged.")
        raise Malformed(reason % {"what": what}, field="file") from None
