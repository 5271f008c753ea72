"""Deck files: CSV, TSV, xlsx, our own JSON and that of the rpg-cards tool."""
