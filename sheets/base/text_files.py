"""From the bytes of a spreadsheet or other text file to its text. JSON goes to `json.loads`."""

from typing import NamedTuple

import chardet
from django.utils.translation import gettext as _

from rulesets.engine.refusals import Malformed


class Decoded(NamedTuple):
    text: str
    note: str  # for the user, naming the encoding; empty if the file is Unicode


def decode(content: bytes, encoding: str | None = None) -> Decoded:
    """Raises Malformed. An `encoding` that the user names is taken at their word."""
    found = (
        encoding
        or chardet.detect(
            content,
            encoding_era=chardet.EncodingEra.MODERN_WEB,
            max_bytes=len(content) + 1,  # the only accent may be in the last row
            prefer_superset=True,
        )["encoding"]
    )
    if not found:
        raise Malformed(_("This file is not text. Save it as UTF-8 text."))
    try:
        text = content.decode(found).lstrip("\ufeff")
    except LookupError:
        reason = _("There is no text encoding called “%(encoding)s”.")
        raise Malformed(reason % {"encoding": found}) from None
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        reason = _("Line %(line)d is not %(encoding)s text. Save the file as UTF-8.")
        raise Malformed(reason % {"line": line, "encoding": found}) from None
    if encoding or text.isascii() or found.lower().startswith("utf"):
        return Decoded(text, "")
    note = _("The file was read as %(encoding)s. If letters look wrong, save it as UTF-8.")
    return Decoded(text, note % {"encoding": found})
