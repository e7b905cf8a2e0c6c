"""Drawing PNGs a few at a time, shared fairly among callers.

resvg holds the GIL while it draws, so on a thread it would hold up every other request. Each
picture therefore gets a short process of its own, at a low priority.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from cachetools import LRUCache

from rouge_forty.errors import unavailable
from rouge_forty.pictures import rasterize
from rouge_forty.sharing import FairPool
from rouge_forty.solver.cache import child_environment

_AT_A_TIME = 2
_MAX_WAITING = 64
_LONGEST_SECONDS = 25
_KEPT_BYTES = 8_000_000
_BUSY = "too many pictures are being drawn"


class Painter:
    def __init__(self) -> None:
        self._slots = FairPool(_AT_A_TIME, _MAX_WAITING, _LONGEST_SECONDS, _BUSY)
        self._threads = ThreadPoolExecutor(_AT_A_TIME, "painter")
        # Everyone in a chat may fetch the picture that was posted there.
        self._kept: LRUCache[str, bytes] = LRUCache(_KEPT_BYTES, len)

    async def png_of(self, svg: str, digest: str) -> bytes:
        """Return the picture, which is kept under its SVG's digest. Raises `Refusal` if busy."""
        if (png := self._kept.get(digest)) is None:
            png = await self._slots.run(partial(self._threads.submit, draw_png, svg))
            self._kept[digest] = png
        return png


def draw_png(svg: str) -> bytes:
    try:
        return subprocess.check_output(
            [sys.executable, "-P", rasterize.__file__],
            input=svg.encode(),
            env=child_environment(),
            timeout=_LONGEST_SECONDS,
            # Ctrl-C in the server's terminal lets requests finish, so it must not reach this.
            process_group=0,
        )
    except subprocess.TimeoutExpired:
        raise unavailable(_BUSY) from None
