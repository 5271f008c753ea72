"""An adventure's files: any that we import, and our own zip."""

from sheets.adventures.files.archive import write_zip
from sheets.adventures.files.imported import MAX_FILE_BYTES, Imported, MapFile, picture_for
from sheets.adventures.files.reading import read_file

__all__ = ["MAX_FILE_BYTES", "Imported", "MapFile", "picture_for", "read_file", "write_zip"]
