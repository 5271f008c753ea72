"""Reads a seat's real templates as a browser would: what each control picks or sends."""

import json
from typing import NamedTuple

from django.test.html import Element, parse_html

from rulesets.engine import Request
from sheets.core.screens.fragments import own_parts
from sheets.play.screens.prompts import prompt_fragments


class Button(NamedTuple):
    request: Request
    words: str


def page(view, look, characters):
    screens, fragments = view.ruleset.screens, prompt_fragments(view, look)
    if screens.board:
        fragments += own_parts(view.ruleset, "board", screens.board(view, look))
    for character in characters:
        fragments += own_parts(view.ruleset, character.id, screens.sheet(view, character, look))
    return parse_html("".join(fragment.html() for fragment in fragments))


def walk(element, form=None):
    """Each element, with its attributes and the form that it is in."""
    for child in element.children:
        if isinstance(child, Element):
            yield child, dict(child.attributes), form
            yield from walk(child, child if child.name == "form" else form)


def words(element):
    return " ".join(words(one) if isinstance(one, Element) else one for one in element.children)


def picks(root):
    """Every (name, value) that a control on the page can put in the look."""
    for element, attributes, _ in walk(root):
        if name := attributes.get("data-look"):
            for one in [option for _, option, _ in walk(element) if "value" in option] or [
                attributes
            ]:
                yield name, one.get("value") or ""


def buttons(root):
    for element, own, form in walk(root):
        if element.name != "button":
            continue
        submits = form is not None and own.get("type") != "button"
        data = {**dict(form.attributes), **own} if submits else own
        if "data-act" in data:
            params = json.loads(data.get("data-params", "{}"))
            if submits:
                params |= _filled_in(form) | ({own["name"]: own["value"]} if "name" in own else {})
            request = Request(action=data["data-act"], actor=data.get("data-actor"), params=params)
            yield Button(request, words(element))


def _filled_in(form):
    params = {}
    for element, field, _ in walk(form):
        name, value = field.get("name"), field.get("value")
        if element.name == "select":
            options = [option for _, option, _ in walk(element) if "value" in option]
            value = next((one for one in options if "selected" in one), options[0])["value"]
        elif element.name != "input" or ("checked" not in field and _is_tick(field)):
            continue
        value = value or ("required" in field and "Something")
        if name and value:
            listed = name.removesuffix("[]")
            params[listed] = value if name == listed else [*params.get(listed, []), value]
    return params


def _is_tick(field):
    return field.get("type") in ("checkbox", "radio")
