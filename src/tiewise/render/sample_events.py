"""The invented events that the glossary and the pages use as examples."""

from __future__ import annotations

from importlib.resources import files


def open_sample(lang: str) -> str:
    """The file name of the sample Swiss with names in this language, or else in English."""
    name = f"open.{lang}.csv"
    return name if (files("tiewise.render") / "samples" / name).is_file() else "open.en.csv"


def sample_bytes(name: str) -> bytes:
    return (files("tiewise.render") / "samples" / name).read_bytes()
