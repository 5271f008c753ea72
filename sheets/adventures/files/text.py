"""A file that is an adventure's text."""

from django.utils.translation import gettext as _

from rulesets.engine.refusals import TooLarge
from sheets.adventures.reader import MAX_BYTES
from sheets.base.text_files import decode

MOST_TEXT_BYTES = 2 * MAX_BYTES + 2  # as UTF-16; the reader then counts it as UTF-8


def too_much_text() -> TooLarge:
    reason = _("An adventure can have 1 MB of text at most. Split it in two.")
    return TooLarge(reason, field="file")


def text_of(content: bytes) -> tuple[str, list[str]]:
    """With any warning about its encoding."""
    if len(content) > MOST_TEXT_BYTES:
        raise too_much_text()
    text, note = decode(content)
    return text, [note] if note else []
