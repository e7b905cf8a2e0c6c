"""Working memory that goes back to the system when a search ends."""

import mmap
from contextlib import suppress

import numpy as np
from numpy.typing import DTypeLike

from rouge_forty.solver.compiled.jit import Array

# Smaller blocks are needed so often that reusing them is worth what it holds.
_LARGE = 5 << 20


def zeros(length: int, dtype: DTypeLike) -> Array:
    """Allocate an array of zeros. `np.zeros` would keep a large block for each thread."""
    size = length * np.dtype(dtype).itemsize
    if size < _LARGE:
        return np.zeros(length, dtype)
    memory = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    # A table that is read at random is quicker in huge pages, where the system has them.
    with suppress(AttributeError, OSError):
        memory.madvise(mmap.MADV_HUGEPAGE)
    return np.frombuffer(memory, dtype)
