"""Other programs' maps, each read as a level and the text of its places."""
