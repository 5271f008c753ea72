"""Decks as PDFs. Start at `job.print_cards`.

`typesetting` turns a card into one or more faces, `imposition` says where they go on the paper,
and `front`, `back` and `marks` draw them. Nothing here needs Django.
"""
