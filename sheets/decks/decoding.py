"""From the bytes of a text file to its text."""

import codecs
import re
import unicodedata

import charset_normalizer
from django.utils.translation import gettext as _

from sheets.decks.limits import DeckError

_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
]

# Statistics misjudge a file with three accents in it. The likely Latin code page is the one in
# which all of those belong to one language.
_WESTERN = ["àâæçéèêëîïôœùûüÿ", "äöüßé", "áéíñóúüªº", "àáâãçéêíóôõúüªº", "àèéìòù", "åäöé", "æøåé"]
_ALPHABETS = {
    "cp1252": [*_WESTERN, "áðéíóúýþæö"],
    "cp1250": ["ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "ăâîşţ", "čćđšž"],
    "cp1254": ["âçğıi̇îöşûü"],
    "cp1257": ["ąčęėįšųūž", "āčēģīķļņšūž"],
    "mac_roman": _WESTERN,
    "cp850": _WESTERN,
}
_PUNCTUATION = set("’‘“”„‚«»–—…•·°×÷½¼¾±²§©®™€£¥¡¿\xa0")
_OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp874", "cp932", "gbk", "cp950", "cp949"]
_SIGN_IN_A_WORD = re.compile(r"[^\W\d][£¥¡¿§©®±²½¼¾„‚•°÷«»]+[^\W\d]|[£¥][^\W\d]{2}")
_SAMPLE = 100_000


def decode(content: bytes, notes: list[str], encoding: str | None = None) -> str:
    encoding = encoding or _evident(content)
    if not encoding:
        encoding = _guess(content[:_SAMPLE].rsplit(b"\n", 1)[0] if content[_SAMPLE:] else content)
        if encoding != "cp1252":
            note = _("The file was read as %(encoding)s. If letters look wrong, save it as UTF-8.")
            notes.append(note % {"encoding": encoding})
    try:
        return content.decode(encoding).lstrip("\ufeff")
    except LookupError:
        reason = _("There is no text encoding called “%(encoding)s”.")
        raise DeckError(reason % {"encoding": encoding}) from None
    except UnicodeDecodeError as error:
        line = content[: error.start].count(b"\n") + 1
        reason = _("Line %(line)d is not %(encoding)s text. Save the file as UTF-8.")
        raise DeckError(reason % {"line": line, "encoding": encoding}) from None


def _evident(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    start = content[:64]
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    text = content.decode("utf-8", "replace")
    # UTF-8 with a few stray bytes is reported by line, since any guess would garble the rest.
    stray = text.count("\ufffd") - content.count("\ufffd".encode())
    sound = len(text) - len(text.encode("ascii", "ignore")) - stray
    return "utf-8" if not stray or sound > 2 * stray else None


def _guess(content: bytes) -> str:
    # Bytes below 0x40 never occur inside a letter, even in the two-byte code pages.
    words = [word for word in re.findall(rb"[\x40-\xff]+", content) if not word.isascii()]
    letters = b"".join(words)
    mostly_foreign = sum(byte > 127 for byte in letters) >= 0.6 * len(letters)
    if mostly_foreign and any(word[3:] for word in words):
        sample = b" ".join(words * 8)  # short samples are not judged by language
        if match := charset_normalizer.from_bytes(sample, cp_isolation=_OTHER_SCRIPTS).best():
            return match.encoding
    return min(_ALPHABETS, key=lambda page: _strangeness(content, page))


def _strangeness(content: bytes, page: str) -> float:
    try:
        text = content.decode(page)
    except UnicodeDecodeError:
        return float("inf")
    foreign = {char for char in text.lower() if not char.isascii()} - _PUNCTUATION
    signs = {char for char in foreign if not unicodedata.category(char).startswith("L")}
    outside = min(len(foreign - set(alphabet)) for alphabet in _ALPHABETS[page])
    misplaced = len(_SIGN_IN_A_WORD.findall(text)) + len(re.findall(r"[a-z][À-ÖØ-ÞŠŽŒ]", text))
    # Western text often borrows a word or two from another language.
    allowance = 0 if page == "cp1252" else 0.5
    return outside + len(signs) + 2 * min(misplaced, 3) + allowance
