"""Foes to start with. They are house data."""

from rulesets.engine import Foe, read_data

FOES = [Foe(**foe) for foe in read_data(__file__, "foes.toml")["foes"]]
