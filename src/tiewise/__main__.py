"""Runs the command as `python -m tiewise`."""

from tiewise.cli import run

if __name__ == "__main__":
    run()
