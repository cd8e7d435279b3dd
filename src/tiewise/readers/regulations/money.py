"""Tells a sum of money from the name of an item.

Taken for an item, `500 EUR` or `1,000` would silently drop out of the sharing and the total. But `2 books`
and `DGT 3000` are items, so it goes by the ways in which currencies are written.
"""

from __future__ import annotations

import re
import unicodedata

_AMOUNT = r"[-+]?[0-9][0-9.,'’ ]*(?:[-–]{1,2} ?|/-)?"
_MULTIPLES = r"k|к|mil|thousand|тыс\w*|млн"
# The beginnings of currencies' names, in the languages in which regulations are read.
_NAMES = (
    "eur|dollar|dólar|buck|pound|quid|sterling|fran[ck]|swiss fr|rou?b[el]|rubl|kron|krón|koru?n|crown|"
    "couronne|z[lł]ot|forint|le[iuv]|lir[ae]|dinar|denar|dirham|ri[ay]al|rupee|rupi|peso|reai?[ls]|sol|boliv|"
    "guaran|quetzal|col[oó]n|c[oó]rdoba|lempira|yuan|renminbi|yen|won|dong|baht|ringgit|rand|naira|cedi|"
    "shilling|birr|kwacha|shekel|tenge|h?[gr]?r[iy]vn|manat|lari|dram|so['‘’ʻ]?m|تومان|sum(?!m)|tugri|taka|mark(?!er)|"
    "lek(?!c)|cent|"
    "евро|доллар|долар|фунт|франк|руб|крон|злот|форинт|ле[вйия](?!к)|лир|динар|дирхам|рупи|песо|юан|[ий]ен|вон|"
    "шекел|тенге|теңге|грив|манат|лари|драм|сом|сум(?!к)|тугрик|у\\. ?е"
)
_CURRENCY = rf"(?:[^\W\d]+ )?(?:{_NAMES})[^\W\d]{{0,3}}"
# The codes and signs that stand before a sum. After one, any three capitals or any short word will do.
_BEFORE = (
    "AED|AMD|ARS|AUD|AZN|BAM|BGN|BRL|BYN|CAD|CHF|CLP|CNY|COP|CZK|DKK|EGP|EUR|GBP|GEL|HKD|HUF|IDR|ILS|INR|ISK|"
    "JPY|KES|KGS|KRW|KZT|LKR|MDL|MXN|MYR|NGN|NOK|NZD|PEN|PHP|PKR|PLN|QAR|RON|RSD|RUB|SAR|SEK|SGD|THB|TRY|"
    r"TWD|UAH|USD|UZS|VND|ZAR|euros?|Rs|Rp|RM|R|S?Fr|[dns]?kr|Kč|Ksh|Tk|Bs|S/|TL"
)
_SHORT_WORD = r"(?!st$|nd$|rd$|th$)[^\W\d]{1,3}"
_JOINED = r"(?: ?[+,;&] ?| (?:and|plus|и|y|und|et) )"
_IN_CASH = r"(?: \(?(?:in )?(?:cash|наличными|деньгами)\)?)?"
_SUM = (
    rf"{_AMOUNT}(?:(?:{_MULTIPLES})\.? ?)?(?:(?-i:[A-Z]{{3}})|{_CURRENCY}|р|kr|kč|zł)?|"
    rf"(?=[0-9][0-9.,'’ ]*[0-9]){_AMOUNT}{_SHORT_WORD}|(?:{_BEFORE})\.? ?{_AMOUNT}"
)
# A sum alone, or with an item before or after it. A bare number there is part of the item's name.
_MONEY = re.compile(
    rf"(?:{_SUM})\.?{_IN_CASH}(?:(?<![0-9 ]){_JOINED}.+)?"
    rf"|.+{_JOINED}(?={_AMOUNT}[^\W\d])(?:{_SUM})\.?(?<![0-9])",
    re.IGNORECASE,
)
_LONGEST = 200


def looks_like_money(text: str) -> bool:
    """Whether a prize's text is a sum in some currency, or starts with one."""
    has_a_sign = any(unicodedata.category(character) == "Sc" for character in text)
    return has_a_sign or bool(_MONEY.fullmatch(text[:_LONGEST]))
