from django.urls import include, path

from sheets.decks.views import editor, printing

of_deck = [
    path("", editor.edit, name="deck"),
    path("about/", editor.describe, name="deck-describe"),
    path("delete/", editor.delete, name="deck-delete"),
    path("picture/", editor.choose_picture, name="deck-picture"),
    path("cards/", editor.save_card, name="deck-save-card"),
    path("cards/sort/", editor.sort_cards, name="deck-sort-cards"),
    path("cards/<int:place>/move/", editor.move_card, name="deck-move-card"),
    path("cards/<int:place>/delete/", editor.delete_card, name="deck-delete-card"),
]

urlpatterns = [
    path("print/cards/", printing.page, name="cards"),
    path("print/cards/preview/", printing.preview, name="cards-preview"),
    path("print/cards/cards.pdf", printing.pdf, {"product": "cards"}, name="cards-pdf"),
    path("print/cards/booklet.pdf", printing.pdf, {"product": "booklet"}, name="cards-booklet"),
    path(
        "print/cards/calibration.pdf",
        printing.pdf,
        {"product": "calibration"},
        name="cards-calibration",
    ),
    path("print/cards/deck.<slug:extension>", printing.export, name="cards-export"),
    path("characters/<id:character_id>/cards/", printing.page, name="character-cards"),
    path("tables/<id:table_id>/cards/", printing.page, name="table-cards"),
    path("decks/", editor.index, name="decks"),
    path("decks/<id:deck_id>/", include(of_deck)),
    path("decks/new/", editor.create, name="deck-create"),
    path("decks/import/", editor.import_file, name="deck-import"),
    path("decks/preview/", editor.preview, name="deck-preview"),
]
