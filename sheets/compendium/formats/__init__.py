"""A thing as the texts of a form or a spreadsheet, and the files that hold many."""
