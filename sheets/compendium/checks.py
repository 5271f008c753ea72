"""What holds for a compendium's things, whether they come from the form or from a file."""

import unicodedata

from django.utils.translation import gettext as _

from rulesets.engine import Malformed
from rulesets.engine.things import Thing

MAX_ENTRIES = 1_000


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def check_sale(thing: Thing) -> None:
    if thing.kind == "condition":
        raise Malformed(_("A condition cannot be sold."), field="on_sale")
    if thing.price is None:
        raise Malformed(_("Give it a price, to put it on sale."), field="price")
