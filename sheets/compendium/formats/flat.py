"""A thing as texts by their paths, such as "use.damage": what a form or a row holds."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _

from rulesets.engine import Document, Malformed
from rulesets.engine.things import Thing, ThingRules, read_thing

_NUMBERS = {"uses", "rounds", "quantity", "price", "times", "difficulty"}
_WHOLE = re.compile(r"[+-]?(\d{1,3}([, ]\d{3}){1,3}|\d{1,12})(\.00?)?", re.ASCII)
_PARTS = ("use.condition.bonuses.", "use.condition.", "use.", "bonuses.", "")


def flattened(thing: Thing) -> dict[str, str]:
    def walk(prefix: str, document: Document) -> Iterator[tuple[str, str]]:
        for name, value in document.items():
            if isinstance(value, dict):
                yield from walk(f"{prefix}{name}.", value)
            else:
                yield prefix + name, "yes" if value is True else str(value)

    return dict(walk("", thing.as_document()))


def thing_from(rules: ThingRules, texts: Mapping[str, str]) -> Thing:
    """An empty text is left out. A refusal's `field` is a path."""
    document: Document = {}
    for path, text in texts.items():
        if not (text := text.strip()):
            continue
        prefix = next(one for one in _PARTS if path.startswith(one))
        name, place = path.removeprefix(prefix), document
        for part in prefix.split(".")[:-1]:
            place = place.setdefault(part, {})
        place[name] = _whole(text, path) if name in _NUMBERS or "bonuses" in prefix else text
    if "name" not in document:
        raise Malformed(_("Give it a name."), field="name")
    condition: dict[str, Any] = document.get("use", {}).get("condition", {})
    if condition and "name" not in condition:
        raise Malformed(_("Give the condition a name."), field="use.condition.name")
    return read_thing(rules, document)


def _whole(text: str, path: str) -> int:
    text = text.replace("−", "-").replace("–", "-")
    if path == "price":
        text = re.sub(r"(?i)(?<=\d) ?(sp|silver|coins?)$", "", text)  # as lists show it
    if not _WHOLE.fullmatch(text):
        raise Malformed(_("“%(text)s” is not a whole number.") % {"text": text[:40]}, field=path)
    return int(re.sub(r"[, ]|\..*", "", text))
