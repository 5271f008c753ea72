"""Lists in warnings, which must stay short however much is wrong."""

from collections.abc import Sequence

from django.utils.translation import gettext as _


def first_of(names: Sequence[str], most: int) -> str:
    listed = ", ".join(names[:most])
    if more := len(names[most:]):
        return _("%(names)s and %(count)d more") % {"names": listed, "count": more}
    return listed
