"""Installations in which numba cannot be imported, for a process that a test starts."""

import sys
import sysconfig
from pathlib import Path


def broken_numba(folder):
    """Return the environment variables under which importing numba fails, as a mismatch does."""
    (folder / "numba.py").write_text("raise ImportError('Numba needs another NumPy')")
    return {"PYTHONPATH": str(folder)}


def command_without_numba(folder):
    """Return the `rouge-forty` command, with every package but numba, llvmlite and numpy."""
    for package in Path(sysconfig.get_path("purelib")).iterdir():
        if not package.name.startswith(("numba", "llvmlite", "numpy")):
            (folder / package.name).symlink_to(package)
    start = f"""import runpy, site
site.addsitedir({str(folder)!r})
runpy.run_module("rouge_forty", run_name="__main__")"""
    return sys.executable, "-S", "-c", start
