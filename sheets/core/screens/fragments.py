"""A fragment is one template with plain data. The same data is never rendered twice."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from html import escape
from typing import Any, TypeAlias

from django.template import Context, Engine, TemplateDoesNotExist
from django.template.loader import get_template
from django.utils.safestring import SafeString, mark_safe
from pydantic_core import from_json, to_json

from rulesets.engine import Parts, Ruleset
from sheets.base.ids import ID_LENGTH, new_id

_ANYONE = new_id()  # stands in for a character's id, and is never sent


@dataclass(slots=True)
class Fragment:
    """Several viewers may share one, so it is never changed once made."""

    id: str
    template: str
    context: Mapping[str, Any]
    css: str = ""
    tag: str = "div"
    _digest: int = field(default=0, init=False, repr=False, compare=False)

    def html(self) -> SafeString:
        data, owner = to_json(self.context), self.id[:ID_LENGTH]
        if len(owner) == ID_LENGTH and self.context.get("id") == owner:
            # Eight trolls' sheets, and everyone's shop, differ only in whose they are.
            shared = piece(self.template, data.replace(owner.encode(), _ANYONE.encode()))
            inner = shared.replace(_ANYONE, owner)
        else:
            inner = piece(self.template, data)
        attributes = f'id="{escape(self.id)}" class="{escape(self.css)}"'
        return SafeString(f"<{self.tag} {attributes}>{inner}</{self.tag}>")

    def digest(self) -> int:
        """While this stays the same, so does the markup."""
        if not self._digest:
            self._digest = hash((self.template, to_json(self.context), self.css, self.tag))
        return self._digest


Slots: TypeAlias = dict[str, list[Fragment]]


@lru_cache(maxsize=4000)
def piece(template: str, context: bytes) -> SafeString:
    """A fragment's markup, or a part of it that seldom changes with the rest."""
    # The template gets the cache key itself, so it cannot show anything that the key lacks.
    data = Context(from_json(context), use_l10n=False)  # localising each number is slow
    return Engine.get_default().get_template(template).render(data)


def rendered(slots: Slots) -> dict[str, SafeString]:
    return {
        name: mark_safe("".join(fragment.html() for fragment in fragments))
        for name, fragments in slots.items()
    }


@lru_cache(maxsize=512)
def own_template(ruleset: Ruleset, name: str) -> str | None:
    """The path of the ruleset's template of this name, if it has one."""
    path = f"{ruleset.folder}/{name}.html"
    try:
        get_template(path)
    except TemplateDoesNotExist:
        return None
    return path


def own_parts(ruleset: Ruleset, prefix: str, parts: Parts) -> list[Fragment]:
    """A part named "card:ace" uses card.html, so that one template can serve several."""
    fragments = []
    for name, context in parts.items():
        template = name.partition(":")[0]
        path = f"{ruleset.folder}/{template}.html"
        fragments.append(Fragment(f"{prefix}-{name}", path, context, f"part part-{template}"))
    return fragments
