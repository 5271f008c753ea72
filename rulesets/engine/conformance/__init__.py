"""Plays a ruleset at random and checks that it keeps the contract.

In a test, call `assert_conforms(ruleset)`. See docs/writing-a-ruleset.md.
"""

from rulesets.engine.conformance.player import RandomPlayer
from rulesets.engine.conformance.report import PROMISES, Finding, Report
from rulesets.engine.conformance.suite import assert_conforms, check_ruleset

__all__ = ["PROMISES", "Finding", "RandomPlayer", "Report", "assert_conforms", "check_ruleset"]
