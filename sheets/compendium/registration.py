from sheets.base import body_limits
from sheets.compendium import file_sections, screens
from sheets.core.file_sections import SECTIONS
from sheets.core.screens.additions import fills
from sheets.decks.formats.limits import MAX_FILE_BYTES

SECTIONS.append(file_sections.COMPENDIUM)
fills("prompts", "table", screens.waiting_proposals, rank=90)
fills("compendium", "table", screens.shop_sign)
fills("compendium", "character", screens.shop_sign)
body_limits.expect(r"/compendium/file/?$", MAX_FILE_BYTES)
