"""Kinds of work that wait in queues of their own, so that none can crowd out another."""

from enum import Enum, auto


class Queue(Enum):
    PAGES = auto()
    # Reading a file that has just been sent.
    UPLOADS = auto()
    # What-if and the report.
    LONG = auto()
