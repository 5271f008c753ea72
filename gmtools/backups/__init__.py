"""Every row of the database in one zip file, for SQLite and PostgreSQL alike.

Rows are saved under the migrations that shaped them. Restoring builds that schema, fills it and
migrates on, so an old backup needs no code of its own. See docs/backups.md.
"""
