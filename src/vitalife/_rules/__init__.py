"""Rules: from their text to the Boolean circuit that every engine runs."""

from vitalife._rules.notation import RuleSetting, parse_rule
from vitalife._rules.rule import LIFE, Rule

__all__ = ["LIFE", "Rule", "RuleSetting", "parse_rule"]
