import io
import json
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from tiewise.cli import main

_QUIET = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **_QUIET)
settings.register_profile("long", max_examples=1500, **_QUIET)
settings.load_profile("quick")


class Run(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def words(self):
        """The output without its line breaks."""
        return " ".join(self.out.split())


@pytest.fixture
def run(capsys, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")

    def command(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        return Run(main([str(argument) for argument in arguments]), *capsys.readouterr())

    return command


@pytest.fixture(params=["enumerated", "sampled and proven"])
def by_either_method(request, monkeypatch):
    """Small events are enumerated, so the solver has to be asked for."""
    if request.param != "enumerated":
        monkeypatch.setattr("tiewise.analysis.whatif.scenarios.MOST_ENUMERATED", 1)
