"""Answers built on the rules: standings, explanations, audits and what-ifs."""
