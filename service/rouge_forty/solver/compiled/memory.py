"""Working memory that goes back to the system when a search ends."""

import mmap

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
    return np.frombuffer(mmap.mmap(-1, size, access=mmap.ACCESS_COPY), dtype)
