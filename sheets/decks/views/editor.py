"""People's own decks: the list, the editor and its live preview."""

from collections import Counter

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from rulesets.engine import Refusal
from rulesets.engine.cards import Deck
from sheets.base import uploads, workers
from sheets.base.http import account_of, go_to, uploaded
from sheets.decks.formats.files import name_from
from sheets.decks.formats.limits import MAX_PICTURED_FILE_BYTES
from sheets.decks.printing.palette import GROUP_COLORS, color_of
from sheets.decks.printing.preview import preview_card
from sheets.decks.services import deck_cards, decks, picture_rows
from sheets.decks.sources import OWN, source_of
from sheets.decks.views.forms import CardForm, DeckForm, MoveForm
from sheets.pdf.icons import icon_names

SUGGESTED_ICONS = (
    *("sword", "swords", "axe", "bow-arrow", "shield", "wand-sparkles", "sparkles", "flame"),
    *("zap", "snowflake", "leaf", "heart", "skull", "ghost", "paw-print", "bird", "eye"),
    *("flask-round", "scroll", "book-open", "key-round", "gem", "coins", "crown", "castle"),
    *("map", "footprints", "venetian-mask", "hourglass", "dices"),
)
_NOTE_LENGTH = 600  # messages travel in a cookie


def _editor(request: HttpRequest, deck_id: str, place: int | None = None) -> HttpResponse:
    query = {} if place is None else {"card": place + 1}
    return go_to(request, reverse("deck", args=[deck_id], query=query))


def _list_of(deck_id: str, deck: Deck, place: int) -> dict[str, object]:
    titles = Counter(card.title for card in deck.cards)
    card = deck.cards[place] if place < len(deck.cards) else None
    return {
        "deck_id": deck_id,
        "cards": [(one, color_of(one), titles[one.title] > 1) for one in deck.cards],
        "card": card,
        # A draft belongs to a card wherever it moves, so equal cards are told apart by their order.
        "twin": deck.cards[:place].count(card),
        "place": place,
    }


@require_safe
@login_required
def index(request: HttpRequest) -> HttpResponse:
    rows = decks.owned_by(account_of(request)).defer("document")
    return render(request, "decks/decks.html", {"decks": rows})


@require_POST
def create(request: HttpRequest) -> HttpResponse:
    """An empty deck, or a copy of one that the caller can print."""
    user_id = account_of(request)
    if key := request.POST.get("copy"):
        deck = source_of(request, key).deck
        copy = deck.model_copy(update={"name": _("%(name).150s (my copy)") % {"name": deck.name}})
        return _editor(request, decks.create(user_id, copy), 0)
    return _editor(request, decks.create(user_id, DeckForm(request.POST).deck()))


@require_POST
def import_file(request: HttpRequest) -> HttpResponse:
    user_id, content = account_of(request), uploaded(request, MAX_PICTURED_FILE_BYTES)
    reading = decks.read_file(content, name_from(str(request.FILES["file"])))
    deck_id = decks.create(user_id, reading.deck)
    for note in reading.notes:
        messages.warning(request, Truncator(note).chars(_NOTE_LENGTH))
    return _editor(request, deck_id, 0)


@require_safe
@login_required
def edit(request: HttpRequest, deck_id: str) -> HttpResponse:
    deck = decks.load(account_of(request), deck_id).deck
    number = request.GET.get("card", "")[:6]
    place = int(number) - 1 if number.isdecimal() else -1
    if 0 <= place < len(deck.cards):
        card = deck.cards[place]
        values = CardForm.values_of(card) | {"place": place, "seen": deck_cards.fingerprint(card)}
    else:
        # Cards are mostly made in runs, so a new one starts out like the last.
        place = len(deck.cards)
        last = CardForm.values_of(deck.cards[-1]) if deck.cards else {}
        values = {name: last.get(name) for name in ("group", "kind", "color", "frame")}
        values |= {"place": place, "count": 1}
    context = {
        **_list_of(deck_id, deck, place),
        "key": OWN + deck_id,
        "deck": deck,
        "form": CardForm(initial=values),
        "about": DeckForm(initial=deck.model_dump(exclude={"cards"})),
        "icon_names": sorted(icon_names()),
        "pictured": any(card.picture for card in deck.cards),
        "icons": SUGGESTED_ICONS,
        "colors": GROUP_COLORS,
    }
    return render(request, "decks/editor.html", context)


@require_POST
def describe(request: HttpRequest, deck_id: str) -> HttpResponse:
    decks.describe(account_of(request), deck_id, DeckForm(request.POST).deck())
    return _editor(request, deck_id, 0)


@require_POST
def delete(request: HttpRequest, deck_id: str) -> HttpResponse:
    decks.delete(account_of(request), deck_id)
    return go_to(request, reverse("decks"))


@require_POST
def save_card(request: HttpRequest, deck_id: str) -> HttpResponse:
    user_id, form, then = account_of(request), CardForm(request.POST), request.POST.get("then")
    card, place = form.card(), form.cleaned_data["place"]
    seen = form.cleaned_data["seen"]
    place, clashed = deck_cards.save_card(user_id, deck_id, card, place, seen, copy=then == "copy")
    if clashed:
        messages.warning(
            request, _("That card was changed or deleted elsewhere, so yours was added as new.")
        )
    return _editor(request, deck_id, None if then == "add" else place)


@require_POST
def choose_picture(request: HttpRequest, deck_id: str) -> HttpResponse:
    """The card takes it when it is saved, like any other change in the form."""
    user_id = account_of(request)
    name = decks.set_picture_aside(user_id, deck_id, uploaded(request, uploads.MAX_BYTES))
    return render(request, "decks/editor.html#picture", {"picture": name})


@require_POST
def delete_card(request: HttpRequest, deck_id: str, place: int) -> HttpResponse:
    place = deck_cards.delete_card(
        account_of(request), deck_id, place, request.POST.get("seen", "")
    )
    return _editor(request, deck_id, max(place - 1, 0))


@require_POST
def move_card(request: HttpRequest, deck_id: str, place: int) -> HttpResponse:
    """Replies with the list alone, so that what is typed and not yet saved stays."""
    user_id, (seen, to) = account_of(request), MoveForm(request.POST).move()
    place = deck_cards.move_card(user_id, deck_id, place, seen, to)
    context = _list_of(deck_id, decks.load(user_id, deck_id).deck, place) | {"moved": True}
    return render(request, "decks/_list.html", context)


@require_POST
def sort_cards(request: HttpRequest, deck_id: str) -> HttpResponse:
    deck_cards.sort_cards(account_of(request), deck_id, request.POST.get("by", ""))
    return _editor(request, deck_id, 0)


@require_POST
def preview(request: HttpRequest) -> HttpResponse:
    """Half-typed values are normal here, so a fault is shown quietly, in place of the card."""
    user_id = account_of(request)
    typed = request.POST.copy()
    typed["title"] = typed.get("title", "").strip() or _("Title")
    typed["count"] = "1"
    try:
        card, deck_id = CardForm(typed).card(), typed.get("deck", "")
        is_own = (
            card.picture
            and deck_id.isalnum()
            and decks.owned_by(user_id).filter(pk=deck_id).exists()
        )
        pictures = picture_rows.read(deck_id, [card.picture]) if is_own else ()
        deck = Deck(name="Preview", cards=(card,), pictures=pictures)
        with decks.as_refusals():
            context: dict[str, object] = {"preview": workers.run(preview_card, deck)}
    except Refusal as refusal:
        context = {"problem": str(refusal)}
    return render(request, "decks/_face.html", context)
