"""What a deck file may hold, and the error for one that cannot be read."""

from django.utils.translation import gettext as _

MAX_FILE_BYTES = 5_000_000
MAX_PICTURES = 500
MAX_PICTURE_BYTES = 20_000_000  # all of a deck's, as they are kept
MAX_PICTURED_FILE_BYTES = 40_000_000  # room for those in Base64, beside the words
PICTURE_SIDE = 900  # 400 dots an inch on a poker card
MAX_UNPACKED_BYTES = 30_000_000  # a workbook is a zip file
MAX_WORKBOOK_ELEMENTS = 300_000  # of XML, in the parts that are read
MAX_STARS = 200_000  # each pair may be bold or italic, which is slow to store
MAX_CARDS = 2_000  # different cards; copies are counted when printing
MAX_ROWS = 20_000  # blank ones too
MAX_COLUMNS = 100


class DeckError(ValueError):
    """Says in a sentence what is wrong with a deck, and where."""

    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason)
        self.field = field  # of a card, so that the editor can point at it


class DeckTooLarge(DeckError):
    """It is past one of the limits above."""


def check_card_count(cards: int) -> None:
    if cards > MAX_CARDS:
        reason = _("A deck can hold at most %(limit)s different cards. Split this one.")
        raise DeckTooLarge(reason % {"limit": f"{MAX_CARDS:,}"})


def too_many_rows() -> DeckTooLarge:
    reason = _("The file has more than the limit of %(limit)s rows.")
    return DeckTooLarge(reason % {"limit": f"{MAX_ROWS:,}"})


def check_pictures(count: int, size: int = 0) -> None:
    if count > MAX_PICTURES or size > MAX_PICTURE_BYTES:
        reason = _("A deck can hold %(count)s pictures, of %(size)s MB together. Split this one.")
        raise DeckTooLarge(reason % {"count": MAX_PICTURES, "size": MAX_PICTURE_BYTES // 10**6})
