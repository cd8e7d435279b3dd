"""Tells which of CLDR's plural categories a number is in: zero, one, two, few, many or other.

The build takes a language's rules from Babel as nested lists, so that Babel is not needed at run time. The
operands and the operators are those of Unicode Technical Standard 35, part 3.
"""

from collections.abc import Mapping, Sequence
from typing import Any

OTHER = "other"


def category_of(number: str, rules: Sequence[tuple[str, Any]]) -> str:
    """The category of a number that is written with a decimal point, as in `1.5`."""
    whole, _, decimals = number.lstrip("-").partition(".")
    operands = {
        "n": abs(float(number)),
        "i": int(whole),
        "v": len(decimals),
        "w": len(decimals.rstrip("0")),
        "f": int(decimals or 0),
        "t": int(decimals.rstrip("0") or 0),
        # The exponent of a number such as "1.2 million", which is never printed.
        "c": 0,
        "e": 0,
    }
    return next((category for category, rule in rules if _value(rule, operands)), OTHER)


def _value(rule: Any, operands: Mapping[str, float]) -> float:
    operator, parts = rule
    match operator:
        case "value":
            return float(parts[0])
        case "mod":
            return _value(parts[0], operands) % _value(parts[1], operands)
        case "relation":
            _, subject, (_, ranges) = parts
            value = _value(subject, operands)
            is_whole = value == int(value)
            return is_whole and any(
                _value(low, operands) <= value <= _value(high, operands) for low, high in ranges
            )
        case "not":
            return not _value(parts[0], operands)
        case "and":
            return all(_value(part, operands) for part in parts)
        case "or":
            return any(_value(part, operands) for part in parts)
    return operands[operator]
