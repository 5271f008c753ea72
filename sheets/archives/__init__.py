"""A whole table as one file, and all of an account's data as another. See docs/backups.md."""
