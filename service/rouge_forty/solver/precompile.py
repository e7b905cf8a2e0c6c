"""The short-lived process that compiles one family's kernels into the cache."""

import os
import sys
from importlib import import_module
from threading import Thread

from rouge_forty.solver import cache


def main(module: str) -> None:
    # On Windows, loading numpy hangs while another thread is reading standard input.
    family = import_module(module)
    Thread(target=_exit_with_parent, daemon=True).start()
    if (folder := cache.folder(module)) is None:
        return
    with (folder / "lock").open("w") as lock:
        # Of several workers that start together, one compiles and the others wait for it.
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(lock, fcntl.LOCK_EX)
        if not cache.is_sealed(folder):
            # numba would fail on a damaged file, or run it.
            for file in cache.compiled_files(folder):
                file.unlink()
            family.exercise()
            cache.seal(folder)


def _exit_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    main(sys.argv[1])
