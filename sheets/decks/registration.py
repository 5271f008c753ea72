from sheets.base import body_limits
from sheets.decks.formats import limits

body_limits.expect(r"/decks(/|$)", limits.MAX_FILE_BYTES)
