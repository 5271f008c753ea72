"""A prepared foe's portrait. It rides in the foe's character file, and each copy of it gets it."""

from base64 import b64decode, b64encode
from dataclasses import replace

from rulesets.engine.files import CharacterFile
from sheets.base import uploads
from sheets.characters.services import portraits


def from_upload(upload: bytes) -> str:
    return b64encode(uploads.picture_from(upload, uploads.PORTRAIT_SIDE)).decode()


def checked(file: CharacterFile) -> CharacterFile:
    """A file from outside, with a picture that we wrote ourselves. Call it outside any lock."""
    picture = portraits.from_file(file)
    return replace(file, portrait=b64encode(picture).decode()) if picture else file


def image(file: CharacterFile) -> bytes | None:
    return b64decode(file.portrait) if file.portrait else None
