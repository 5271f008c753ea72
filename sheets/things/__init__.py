"""The parts of a sheet that every game with things shares."""
