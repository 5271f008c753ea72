from django.urls import include, path

from sheets.compendium.views import form, page, shop

of_compendium = [
    path("", page.page, name="compendium"),
    path("form/", form.form, name="thing-form"),
    path("preview/", form.preview, name="thing-preview"),
    path("shop/", shop.shop, name="compendium-shop"),
    path("file/", page.read_file, name="compendium-read"),
    path("file.<slug:extension>", page.as_file, name="compendium-file"),
    path("packs/<slug:pack_id>/", page.add_pack, name="compendium-pack"),
    path("cards.pdf", page.cards, name="compendium-cards"),
    path("things/<id:entry_id>/give/", shop.give, name="compendium-give"),
    path("things/<id:entry_id>/buy/", shop.buy, name="compendium-buy"),
    path("things/<id:entry_id>/sale/", page.set_sale, name="compendium-sale"),
    path("things/<id:entry_id>/delete/", page.delete, name="compendium-delete"),
    path("proposals/<id:entry_id>/decline/", page.decline, name="proposal-decline"),
]

at_table = [path("compendium/", include(of_compendium))]
of_character = [path("things.pdf", page.character_cards, name="thing-cards")]
