"""What a table file may hold. docs/backups.md lists the same."""

MAX_FILE_BYTES = 250_000_000
MAX_VALUES = 6_000_000  # parsed, a tiny value takes many times its size in the file
MAX_DOCUMENT_BYTES = 2_000_000  # the game, a character or a log entry
MAX_ENTRIES = 200_000
MAX_NIGHTS = 5_000
MAX_ALL_CHARACTERS = 20_000  # with the archive
