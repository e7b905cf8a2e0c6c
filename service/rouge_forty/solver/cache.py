"""Where compiled searches are kept, and having a child process put them there."""

import logging
import os
import stat
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

# Compiling takes half a minute of one core, so a child that takes this long is stuck.
LONGEST_COMPILE_SECONDS = 900
_SEAL = "contents"
_CHOSEN_PROCESSOR = ("NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES")

_log = logging.getLogger(__name__)


@cache
def folder(module: str) -> Path | None:
    """Make a private, writable folder for the kernels of a module's family, or return None.

    It is named for what the sources say and not for where they are, so installations share it.
    """
    spec = find_spec(module)
    assert spec is not None
    name = _fingerprint(Path(str(spec.origin)).parent)
    for root in _roots():
        try:
            root.mkdir(mode=0o700, parents=True, exist_ok=True)
            if _is_private(root):
                (root / name).mkdir(mode=0o700, exist_ok=True)
                tempfile.TemporaryFile(dir=root / name).close()
                return root / name
            fault = "another user owns it or can write to it, and what it holds is executed"
        except OSError as error:
            fault = str(error.strerror)
        _log.info("the solver's cache passes over %s: %s", root, fault)
    return None


def is_sealed(cache_folder: Path) -> bool:
    """Say whether a folder was filled, and none of its files has changed since."""
    with suppress(OSError, ValueError):
        return (cache_folder / _SEAL).read_text() == _digest(cache_folder)
    return False


def seal(cache_folder: Path) -> None:
    (cache_folder / _SEAL).write_text(_digest(cache_folder))


def compiled_files(cache_folder: Path) -> list[Path]:
    return sorted(cache_folder.rglob("*.nb[ci]"))


def _digest(cache_folder: Path) -> str:
    digests = (sha256(each.read_bytes()).digest() for each in compiled_files(cache_folder))
    return sha256(b"".join(digests)).hexdigest()


def fill(module: str) -> None:
    """See that a family's kernels are cached.

    The compiler holds the GIL for seconds and never returns its memory, so it gets its own
    process. If that fails, the kernels still compile in this one when they are first called.
    """
    cache_folder = folder(module)
    if cache_folder is None:
        _log.info("no folder can keep the compiled solver, so this process compiles %s", module)
        return
    if is_sealed(cache_folder):
        return
    _log.info("compiling %s into %s; searches wait for it this once", module, cache_folder)
    began = time.monotonic()
    command = [sys.executable, "-P", "-m", "rouge_forty.solver.precompile", module]
    try:
        # The child exits when its standard input closes, so it cannot outlive this process.
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, env=child_environment(), start_new_session=True
        ) as child:
            try:
                status = child.wait(LONGEST_COMPILE_SECONDS)
            finally:
                child.kill()
        if status:
            raise subprocess.CalledProcessError(status, command)
    except (OSError, subprocess.SubprocessError) as error:
        _log.warning("the solver's compiler failed, so it runs in this process: %s", error)
    else:
        _log.info("compiled %s in %.0f seconds", module, time.monotonic() - began)


def child_environment() -> dict[str, str]:
    """Return the environment in which a child Python imports what this one does."""
    return os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}


def _roots() -> Iterator[Path]:
    name = f"rouge-forty-{os.getuid()}" if sys.platform != "win32" else "rouge-forty"
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, name)
    with suppress(RuntimeError):
        yield Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", name)
    with suppress(OSError):
        yield Path(tempfile.gettempdir(), name)


def _is_private(root: Path) -> bool:
    """Say whether only this user can write to a folder. Cached code is executed."""
    if sys.platform == "win32":
        return True
    status = root.lstat()
    is_ours = stat.S_ISDIR(status.st_mode) and status.st_uid == os.getuid()
    return is_ours and not status.st_mode & (stat.S_IWGRP | stat.S_IWOTH)


def _fingerprint(family: Path) -> str:
    """Hash the processor and the sources: numba misses a change to a callee in another file."""
    from llvmlite import binding  # type: ignore[import-untyped]

    processor = [binding.get_host_cpu_name(), *map(os.environ.get, _CHOSEN_PROCESSOR)]
    # Some platforms cannot tell.
    with suppress(RuntimeError):
        processor.append(binding.get_host_cpu_features().flatten())
    # Our version stands for the constants that kernels take from the rules.
    digest = sha256(f"{sys.version} {version('numba')} {version('rouge-forty')}".encode())
    digest.update(str(processor).encode())
    for package in (family, Path(__file__).with_name("compiled")):
        for source in sorted(package.glob("*.py")):
            digest.update(source.name.encode() + source.read_bytes())
    return f"{family.name}-{digest.hexdigest()[:16]}"
