"""Actions that every RPG shares, and helpers for a party's calls and gifts."""
