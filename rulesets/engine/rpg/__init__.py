"""Actions that every RPG shares."""
