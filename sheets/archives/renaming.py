"""New ids for an imported table, so that it shares none with any other."""

import re
from collections.abc import Iterable

from django.utils.translation import gettext as _

from rulesets.engine import Malformed
from sheets.base.ids import ID_PATTERN, new_id

_AN_ID = re.compile(rf"\b{ID_PATTERN}\b")


class NewIds:
    def __init__(self) -> None:
        self._new: dict[str, str] = {}

    def __getitem__(self, old: str) -> str:
        return self._new[old]

    def declare(self, ids: Iterable[object]) -> None:
        """Each of these is the id of one thing in the file."""
        for old in ids:
            if isinstance(old, str) and old in self._new:
                raise Malformed(_("The id %(id)s is used twice.") % {"id": old})
            self.mention([old])

    def mention(self, ids: Iterable[object]) -> None:
        """These may name what is no longer at the table, such as a character that went home."""
        for old in ids:
            if not isinstance(old, str) or not _AN_ID.fullmatch(old):
                raise Malformed(
                    _("%(id)s is not an id: 16 small letters and digits.") % {"id": f"{old!r:.40}"}
                )
            if old not in self._new:
                self._new[old] = new_id()

    def within(self, text: str) -> str:
        """A ruleset may keep an id anywhere, even inside a longer string."""
        return _AN_ID.sub(lambda found: self._new.get(found[0], found[0]), text)
