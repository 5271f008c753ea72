"""Games of one’s own: their versions, and the builder in which they are made."""
