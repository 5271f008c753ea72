"""A sheet alone: what its owner does with no GM here, and with no signal."""
