"""How far a fact about an event may be relied on."""

from tiewise.model.enums import Word


class Evidence(Word):
    """What speaks for a fact such as an event's start date, its system or its tie-break list."""

    # By an option, the regulations, a labelled field or a legend. A table may be faulted against it.
    STATED = "stated"
    # It reproduces the published values or places. It may clear a table, and name what that did.
    SHOWN = "shown"
    # Such as a date in a title, who met whom, or a default. It may only choose what to display.
    GUESSED = "guessed"
