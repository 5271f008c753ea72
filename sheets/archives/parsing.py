"""From the bytes of a table file to its records, or to a sentence about what is wrong."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rulesets.engine import Malformed, validated
from rulesets.engine.documents import NewerData, check_version, parse_json
from rulesets.engine.files import decode_json_file
from rulesets.engine.refusals import TooLarge, reading_a_file
from sheets.archives import limits
from sheets.archives.table_file import FORMAT, VERSION, TableFile, with_sections
from sheets.archives.upgrades import upgrade

_OTHER_FORMATS = {
    "gmtools-character": gettext_lazy("This is a character file. Import it under “New character”."),
    "gmtools-deck": gettext_lazy("This is a deck file. Import it under “Cards”."),
}


def check_size(content: bytes) -> None:
    if len(content) > limits.MAX_FILE_BYTES:
        raise TooLarge(
            _("A table file can be %(megabytes)s MB at most.")
            % {"megabytes": limits.MAX_FILE_BYTES // 10**6}
        )
    if sum(map(content.count, [b",", b"[", b"{"])) > limits.MAX_VALUES:
        raise TooLarge(
            _("A table file can hold %(limit)s values at most.")
            % {"limit": f"{limits.MAX_VALUES:,}"}
        )


@reading_a_file()
def parse(content: bytes) -> TableFile:
    check_size(content)
    if not content.strip():
        raise Malformed(_("The file is empty."))
    if content.startswith(b"PK\x03\x04"):
        raise Malformed(
            _(
                "This is a zip file. Unpack it and choose a table’s .json file; a backup of a "
                "whole server goes to `gmtools restore`."
            )
        )
    try:
        document = parse_json(decode_json_file(content))
    except Malformed as error:
        if "EOF while parsing" in str(error):
            raise Malformed(_("The file is cut short. Download or copy it again.")) from None
        raise
    found = document.get("format") if isinstance(document, dict) else None
    if found != FORMAT:
        lacking = _('This is not a table file: it lacks "format": "%(name)s".') % {"name": FORMAT}
        raise Malformed(str(_OTHER_FORMATS.get(str(found), lacking)))
    version = check_version(document.get("version"), VERSION)
    file = validated(with_sections(), document)
    upgrade(file, version)
    return file


@contextmanager
def at(*place: str | int) -> Iterator[None]:
    """Says where in the file a fault is."""
    try:
        with reading_a_file():
            yield
    except NewerData:
        raise
    except Malformed as error:
        where, inner = ".".join(map(str, place)), f"{error.field}: "
        joint = "." if str(error).startswith(inner) else ": "
        raise type(error)(f"{where}{joint}{error}") from None
