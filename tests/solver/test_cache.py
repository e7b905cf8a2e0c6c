"""When the searches are compiled, and where they are kept."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

import rouge_forty
from rouge_forty import solver
from rouge_forty.solver import cache

KLONDIKE = "rouge_forty.solver.klondike.family"
TWO_DECK = "rouge_forty.solver.two_deck.family"
SOLVE = """
from rouge_forty import solver
from rouge_forty.rules import deal
assert not solver.is_warm("klondike")
print(solver.solve(deal("klondike", seed="1")).verdict)
assert solver.is_warm("klondike-draw-3") and not solver.is_warm("rouge-forty")
from rouge_forty.solver.klondike.search import search
print("compiled" if search.stats.cache_misses else "loaded")
"""


def run(code, **variables):
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    done = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, text=True, timeout=600
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


@pytest.fixture
def install(tmp_path):
    """A read-only copy of the package. Root could write there anyway, so it is also watched."""
    root = tmp_path / "install"
    source = Path(rouge_forty.__file__).parent
    shutil.copytree(source, root / "rouge_forty", ignore=shutil.ignore_patterns("__pycache__"))
    before = sorted(root.rglob("*"))
    for path in before:
        path.chmod(0o555)
    yield {"PYTHONPATH": root, "PYTHONDONTWRITEBYTECODE": 1}
    for path in before:
        path.chmod(0o755)
    assert sorted(root.rglob("*")) == before


@pytest.mark.ci
def test_numba_waits_for_the_first_search():
    code = """
import sys, rouge_forty.app, rouge_forty.cli
from rouge_forty import solver
from rouge_forty.rules import deal
solver.is_warm("klondike")
print("numba" in sys.modules, "numpy" in sys.modules)
solver.solve(deal("klondike", seed="1"))
print("numba" in sys.modules)
"""
    assert run(code) == ["False", "False", "True"]


@pytest.mark.release
def test_a_child_process_compiles_into_the_cache_and_again_if_it_is_damaged(install, tmp_path):
    log = tmp_path / "log"
    code = f"import logging; logging.basicConfig(filename={str(log)!r}, level='INFO'){SOLVE}"
    assert run(code, NUMBA_CACHE_DIR=tmp_path / "cache", **install) == ["winnable", "loaded"]
    before, after = log.read_text().splitlines()
    assert "compiling" in before
    assert "compiled" in after
    # As a power cut can leave it.
    next((tmp_path / "cache").rglob("*.nbc")).write_bytes(b"")
    assert run(code, NUMBA_CACHE_DIR=tmp_path / "cache", **install) == ["winnable", "loaded"]
    assert log.read_text().count("compiling") == 2


def test_a_folder_holds_nothing_once_any_file_has_changed(tmp_path):
    files = [tmp_path / name for name in ("search.nbi", "search.1.nbc")]
    for spoil in (lambda file: file.write_bytes(b"coda"), Path.unlink):
        for spoilt in files:
            for file in files:
                file.write_bytes(b"code")
            cache.seal(tmp_path)
            assert cache.is_sealed(tmp_path)
            spoil(spoilt)
            assert not cache.is_sealed(tmp_path)


def test_another_processor_gets_another_folder(monkeypatch):
    here = cache.folder.__wrapped__(KLONDIKE)
    monkeypatch.setattr("llvmlite.binding.get_host_cpu_name", lambda: "another")
    there = cache.folder.__wrapped__(KLONDIKE)
    assert there != here
    there.rmdir()


def test_another_installation_loads_what_this_one_compiled(install):
    solver.warm("klondike")
    assert run(SOLVE, **install) == ["winnable", "loaded"]


@pytest.mark.release
def test_with_nowhere_to_write_it_compiles_in_memory(install, tmp_path):
    (file := tmp_path / "file").touch()
    code = f"import tempfile; tempfile.tempdir = {str(file)!r}{SOLVE}"
    nowhere = {"NUMBA_CACHE_DIR": file, "XDG_CACHE_HOME": file}
    assert run(code, **nowhere, **install) == ["winnable", "compiled"]


def test_a_compiler_that_takes_too_long_is_given_up(tmp_path, monkeypatch, caplog):
    (tmp_path / "stuck.py").write_text("import time; time.sleep(600)")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "LONGEST_COMPILE_SECONDS", 0.1)
    cache.fill("stuck")
    assert "timed out" in caplog.text


def test_the_compiler_imports_before_it_reads_standard_input(tmp_path):
    """On Windows, the other order hangs."""
    source = "import os, threading; print(threading.active_count(), flush=True); os._exit(0)"
    (tmp_path / "family.py").write_text(source)
    code = "from rouge_forty.solver.precompile import main; main('family')"
    assert run(code, PYTHONPATH=tmp_path) == ["1"]


def test_a_folder_that_others_could_have_written_is_passed_over(tmp_path, monkeypatch, caplog):
    caplog.set_level("INFO")
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "chosen"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "user"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    for expected in ("chosen", "user", "temporary"):
        folder = cache.folder.__wrapped__(KLONDIKE)
        assert folder.is_relative_to(tmp_path / expected)
        folder.parent.chmod(0o777)
    assert cache.folder.__wrapped__(KLONDIKE) is None
    assert re.search(r"passes over .*chosen.*another user", caplog.text)


@pytest.mark.parametrize(
    ("changed", "renamed"),
    [("two_deck/untidiness.py", [False, True]), ("compiled/hashes.py", [True, True])],
)
def test_a_family_gets_a_new_folder_when_its_own_sources_change(
    install, tmp_path, changed, renamed
):
    code = f"from rouge_forty.solver import cache; print(*map(cache.folder, {KLONDIKE, TWO_DECK}))"
    variables = install | {"NUMBA_CACHE_DIR": tmp_path / "cache"}
    before = run(code, **variables)
    source = install["PYTHONPATH"] / "rouge_forty/solver" / changed
    status = source.stat()
    source.chmod(0o644)
    source.write_text(source.read_text() + "\n")
    os.utime(source, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert [old != new for old, new in zip(before, run(code, **variables), strict=True)] == renamed
