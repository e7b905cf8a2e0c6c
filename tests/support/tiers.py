"""Sorts every test into one of three tiers, and runs those of the tiers that were asked for."""

import gc
import os
import sys
from collections import Counter
from pathlib import Path

import pytest

TIERS = {"test": "make test", "ci": ".ci/run", "release": ".ci/release"}
_WEB = Path(__file__).parents[1] / "web"
_left_out = Counter()


def tier_of(item):
    """Go by the markers in `pyproject.toml`. A test that has none runs in `make test`."""
    marked = {marker.name for marker in item.iter_markers()}
    on_postgres = hasattr(item, "callspec") and item.callspec.params.get("backend") == "postgres"
    if "release" in marked or (on_postgres and "sql" not in marked):
        return "release"
    if "ci" in marked or on_postgres or (_WEB in item.path.parents and "journey" not in marked):
        return "ci"
    return "test"


def pytest_addoption(parser):
    parser.addoption("--tier", action="append", choices=TIERS, help="Run only this tier.")


def pytest_configure(config):
    # Without bytecode, each process that a test starts would compile the service again.
    if os.environ.pop("PYTHONDONTWRITEBYTECODE", None):
        sys.dont_write_bytecode = False


def pytest_collection_modifyitems(config, items):
    if wanted := config.getoption("tier"):
        others = [item for item in items if tier_of(item) not in wanted]
        items[:] = [item for item in items if tier_of(item) in wanted]
        _left_out.update(map(tier_of, others))
        config.hook.pytest_deselected(items=others)
        getattr(config, "workeroutput", {})["left_out"] = dict(_left_out)


def pytest_collection_finish():
    # Or every full collection would walk all that the tests import.
    gc.freeze()


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    """Learn from a worker what was left out, since only workers collect."""
    _left_out.clear()
    _left_out.update(getattr(node, "workeroutput", {}).get("left_out"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI provides all that tests need, so a skip there means that something went untested."""
    report = yield
    if report.skipped and os.environ.get("ROUGE_FORTY_TEST_NO_SKIPS"):
        report.outcome = "failed"
        report.longrepr = f"skips are failures here: {report.longrepr}"
    return report


def pytest_terminal_summary(terminalreporter):
    """Sum up in a line or two what did not run."""
    if counts := [f"{_left_out[tier]:,} to {TIERS[tier]}" for tier in TIERS if _left_out[tier]]:
        terminalreporter.write_line(f"Tests left {' and '.join(counts)}.")
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(report.longrepr[2].removeprefix("Skipped: ") for report in skipped)
    if counts := [f"{reason} ({count})" for reason, count in reasons.items()]:
        terminalreporter.write_line(f"Skipped: {'; '.join(counts)}.")
