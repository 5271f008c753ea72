from sheets.base import body_limits, uploads
from sheets.core import picture_quota
from sheets.decks.formats import limits
from sheets.decks.models import DeckPicture

body_limits.expect(r"/decks/.+/picture/?$", uploads.MAX_BYTES)
body_limits.expect(r"/decks/import/$|/v1/decks(/\w+)?$", limits.MAX_PICTURED_FILE_BYTES)
picture_quota.count_for_account(DeckPicture, "image", "deck__owner")
