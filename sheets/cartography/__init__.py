"""Maps apart from any table: their geometry, their files, and drawing them."""
