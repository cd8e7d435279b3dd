"""Builds the static site: the web app's views and templates, run by Pyodide in the visitor's browser."""


class BuildError(Exception):
    """Its text tells the user what to do."""
