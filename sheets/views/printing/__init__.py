"""The print page and the PDFs of sheets."""
