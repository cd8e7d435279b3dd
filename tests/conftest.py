import importlib.util
import io
import json
import os
import sys
from collections import Counter
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from tiewise.cli import main

_QUIET = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **_QUIET)
settings.register_profile("long", max_examples=1500, **_QUIET)
settings.load_profile("quick")

_BROWSER_FIXTURES = {"browser", "site_folder"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Marks the tests that the quick run leaves out."""
    cases_seen = Counter()
    for item in items:
        if _BROWSER_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.browser)
            # One process runs them all, so that the site is built once and browsers do not compete.
            item.add_marker(pytest.mark.xdist_group("browser"))
        if sampled := item.get_closest_marker("sampled"):
            if cases_seen[item.function] % sampled.kwargs["every"]:
                item.add_marker(pytest.mark.exhaustive)
            cases_seen[item.function] += 1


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


@pytest.fixture
def solver():
    if not importlib.util.find_spec("ortools"):
        assert not os.environ.get("CI"), "CI has to run the tests that need OR-Tools"
        pytest.skip("OR-Tools has no wheel for this Python, so the tests that need its proofs are skipped")


@pytest.fixture(params=["enumerated", "sampled and proven"])
def by_either_method(request, monkeypatch):
    """Small events are enumerated, so the solver has to be asked for."""
    if request.param != "enumerated":
        request.getfixturevalue("solver")
        monkeypatch.setattr("tiewise.analysis.whatif.scenarios.MOST_ENUMERATED", 1)
