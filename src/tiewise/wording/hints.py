"""The command's option for each topic of advice. A page has controls instead, so no message names one."""

from enum import Enum, auto


class Front(Enum):
    """Where a message is shown."""

    COMMAND = auto()
    PAGE = auto()


# By the topic that a catalogue entry names, as in `{hint:companions}`.
COMMAND_HINTS = {
    "audit": "tiewise audit",
    "best": "--best",
    "by": "--by",
    "calc": "tiewise calc",
    "cell": "--cell WORD=MEANING",
    "colour": "--cell SIGN=w",
    "companions": "--with",
    "encoding": "--encoding",
    "explain": "tiewise explain",
    "games": "--with",
    "glossary": "tiewise tiebreaks",
    "list": "-t",
    "must_finish": "must_finish = true",
    "note": "--note",
    "opponents": "--opponents",
    "points": "--points",
    "pooling": 'sharing = "uschess"; together = true',
    "prefer": 'prefer = "higher-place"',
    "rating": "--rating",
    "regulations": "--regulations",
    "replay": "--replay",
    "round": "--round",
    "rules": "--rules",
    "system": "--system",
    "table": "--table",
    "unrated": "--unrated",
    "value": '{ item = "…", value = 100 }',
}


def hint(topic: str, front: Front) -> str:
    """The command's option for a topic, in brackets. It means nothing on a page, which gets none."""
    return f" ({COMMAND_HINTS[topic]})" if front is Front.COMMAND else ""
