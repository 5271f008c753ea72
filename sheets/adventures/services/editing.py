"""Changing one section of a text, by typing or by correcting what was found in it.

A change names the `stamp` of the section that it was made from. So two tabs can change two
places, but neither can overwrite what the other did to the same one.
"""

import hashlib
from collections.abc import Callable
from typing import Literal

from django.utils.text import slugify
from django.utils.translation import gettext as _
from pydantic import Field

from rulesets.engine import Malformed, Model, Refusal, Unknown
from rulesets.engine.fields import clean_line, clean_text
from sheets.adventures import reader, rendering, texts
from sheets.adventures.models import TableAdventure
from sheets.adventures.reader.buttons import Kind
from sheets.adventures.reader.model import Section
from sheets.adventures.services import storing
from sheets.adventures.texts import Text
from sheets.base import uploads
from sheets.base.ids import new_id
from sheets.core.access import Sitting
from sheets.prep.services import prepared


class Outdated(Refusal):
    def __init__(self) -> None:
        super().__init__(_("This has been changed elsewhere since you opened it."), field="stamp")


class Stamped(Model):
    stamp: str | None = Field(
        None, description="The section's, as read: 409 if it has changed since. Null overwrites."
    )


class Rewriting(Stamped):
    text: str
    name: str | None = None


class Marking(Stamped):
    words: str = Field(max_length=5000, title="Words")
    kind: Kind | Literal["read-aloud", "heading"]
    meaning: str = Field("", max_length=200, description='What they stand for: "2 cave trolls".')
    occurrence: int = Field(0, ge=0, description="Which of several, from 0.")


class Unmarking(Stamped):
    id: str = Field(description="A button's or a read-aloud passage's, or the place's own key.")


def stamp_of(section: Section) -> str:
    return hashlib.sha256(f"{section.name}\n{section.text}".encode()).hexdigest()[:16]


def rewrite(
    sitting: Sitting, text_id: str, key: str, asked: Rewriting, upload: bytes | None = None
) -> None:
    """An `upload` is a picture, which goes at the section's end."""
    body, name, pictures = clean_text(asked.text), asked.name and clean_line(asked.name), {}
    if upload is not None:
        texts.find_adventure(sitting, text_id)
        address = f"{slugify(key) or 'picture'}-{new_id()[:6]}.webp"
        pictures[address] = uploads.picture_from(upload, storing.PICTURE_SIDE)
        body = f"{body.rstrip()}\n\n![]({address})"

    def change(text: Text, section: Section) -> str:
        if text.kind != "adventure":
            return body
        return reader.replace_place(text.read.text, key, body, name or None)

    _change(sitting, text_id, key, asked, change, pictures)


def mark(sitting: Sitting, text_id: str, key: str, asked: Marking) -> None:
    def change(text: Text, section: Section) -> str:
        whole, within = text.read.text, key if text.kind == "adventure" else None
        if not (words := clean_line(asked.words)):
            raise Malformed(_("Select some words of the text, or type them."), field="words")
        if asked.kind == "read-aloud":
            return reader.mark_read_aloud(whole, words, within)
        if asked.kind == "heading":
            return reader.mark_place(whole, words, within)
        return reader.mark_button(whole, words, asked.kind, within, asked.meaning, asked.occurrence)

    _change(sitting, text_id, key, asked, change)


def unmark(sitting: Sitting, text_id: str, key: str, asked: Unmarking) -> None:
    def change(text: Text, section: Section) -> str:
        if button := section.passage.button(asked.id):
            return reader.unmark_button(text.read.text, button)
        if passage := text.read.read_aloud.get(asked.id):
            return reader.unmark_read_aloud(text.read.text, passage)
        if asked.id == key and text.read.place(key):
            return reader.unmark_place(text.read.text, key)
        raise Unknown(_("Those words have changed. Look at the text again."))

    _change(sitting, text_id, key, asked, change)


def _change(
    sitting: Sitting,
    text_id: str,
    key: str,
    asked: Stamped,
    change: Callable[[Text, Section], str],
    pictures: dict[str, bytes] | None = None,
) -> None:
    table, text = sitting.table, texts.find(sitting, text_id)
    if text.kind not in texts.MODELS:
        raise Unknown(_("There is no such adventure, note or encounter."))
    section = text.section(key)
    if asked.stamp not in (None, stamp_of(section)):
        raise Outdated
    with rendering.in_their_language():
        changed = change(text, section).strip("\n")
    if text.kind == "adventure":
        changed = texts.read(changed, texts.names_at(table)).text
    model = texts.MODELS[text.kind]
    try:
        with prepared.editing(model, table.id, sitting.seat.id, text.id, text.version) as (_w, row):
            prepared.write(row, row.name, changed)
            if isinstance(row, TableAdventure):
                storing.keep_pictures(row, pictures or {})
    except prepared.Outdated:
        raise Outdated from None
