"""The deck editor's forms."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from rulesets.engine import Malformed
from rulesets.engine.cards import MAX_COPIES, MAX_TEXT, Card, Deck
from sheets.decks.formats import fields
from sheets.decks.formats.document import make_deck
from sheets.decks.formats.emphasis import as_fields, from_stars, to_stars
from sheets.decks.printing import drawings
from sheets.decks.services.decks import as_refusals


def _line(label: Any, required: bool = False, **attributes: Any) -> forms.CharField:
    widget = forms.TextInput({"dir": "auto", "autocomplete": "off", **attributes})
    return forms.CharField(label=label, max_length=200, required=required, widget=widget)


def _lines(label: Any, rows: int, help_text: Any = "") -> forms.CharField:
    widget = forms.Textarea({"rows": rows, "dir": "auto"})
    return forms.CharField(
        label=label, max_length=2 * MAX_TEXT, required=False, widget=widget, help_text=help_text
    )


def _drawing(label: Any, shelf: drawings.Shelf, none: Any) -> forms.CharField:
    named = [(name, name.replace("-", " ").capitalize()) for name in drawings.names(shelf)]
    widget = forms.Select(choices=[("", none), *named])
    return forms.CharField(label=label, max_length=200, required=False, widget=widget)


_FAULTS = {
    "required": _("“%(label)s” cannot be empty."),
    "max_length": _("“%(label)s” can have %(limit)s characters at most."),
    "min_value": _("“%(label)s” cannot be less than %(limit)s."),
    "max_value": _("“%(label)s” can be %(limit)s at most."),
    "invalid": _("“%(label)s” must be a whole number."),
}


def _cleaned(form: forms.Form) -> dict[str, Any]:
    for name, (error, *_others) in form.errors.as_data().items():
        if form[name].is_hidden:
            raise Malformed(str(_("This page is out of date. Reload it and try again.")))
        fault = _FAULTS.get(error.code or "", _("“%(label)s” holds a sign that cannot be printed."))
        # A box of text takes more than a card does, to leave room for stars.
        limit = f"{min((error.params or {}).get('limit_value', 0), MAX_TEXT):,}"
        raise Malformed(fault % {"label": form[name].label, "limit": limit}, field=name)
    return form.cleaned_data


class DeckForm(forms.Form):
    name = _line(_("Name"), required=True)
    description = _line(_("Description"))
    back_title = _line(_("Words on the back"), placeholder=_("The deck’s name"))
    back_icon = _line(_("Icon on the back"), list="icon-names")

    def deck(self) -> Deck:
        about: dict[str, Any] = {key: fields.label(text) for key, text in _cleaned(self).items()}
        if not about["name"]:
            raise Malformed(str(_("Give the deck a name.")), field="name")
        with as_refusals():
            return make_deck(about, "", [])


class CardForm(forms.Form):
    title = _line(_("Title"), required=True)
    text = _lines(
        _("Text"),
        5,
        _("**bold**, *italic*. Start a line with - for a bullet, --- for a rule, [ ] for a box."),
    )
    group = _line(_("Group"), list="group-names")
    kind = _line(_("Kind"))
    count = forms.IntegerField(label=_("Copies"), min_value=0, max_value=MAX_COPIES, required=False)
    icon = _line(_("Icon"), list="icon-names", placeholder=_("Type to search"))
    color = _line(_("Colour"), placeholder=_("By group"))
    emblem = _drawing(_("Drawing"), "emblems", _("None: use the icon"))
    frame = _drawing(_("Frame"), "scenes", _("Plain"))
    picture = forms.CharField(required=False, max_length=200, widget=forms.HiddenInput)
    when = _line(_("When it is played"))
    after = _line(_("Afterwards"), placeholder=_("Spent, kept…"))
    footnote = _line(_("Small print"))
    stats = _lines(_("Table"), 3, _("A row a line, such as “Climb: d6 d8”."))
    gm_note = _lines(_("Note for the GM"), 3, _("Printed in the booklet, never on the card."))

    place = forms.IntegerField(min_value=0, widget=forms.HiddenInput({"data-passing": True}))
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    @staticmethod
    def values_of(card: Card) -> dict[str, Any]:
        return card.model_dump() | {
            "text": to_stars(card),
            "stats": fields.stats_as_text(card),
            # A file may spell these as people do, and the lists must still find them.
            "emblem": drawings.find("emblems", card.emblem),
            "frame": drawings.find("scenes", card.frame),
        }

    def card(self) -> Card:
        values = _cleaned(self)
        with as_refusals():
            return fields.make_card(values | as_fields(from_stars(values["text"])))


class MoveForm(forms.Form):
    seen = forms.CharField(widget=forms.HiddenInput)
    to = forms.IntegerField(label=_("Place"))  # people count from 1

    def move(self) -> tuple[str, int]:
        values = _cleaned(self)
        return values["seen"], values["to"] - 1
