"""Everything that ends up on paper. Nothing here touches the database or names a game."""
