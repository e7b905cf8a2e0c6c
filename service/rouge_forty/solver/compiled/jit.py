"""The decorators that hand a function to numba.

Compiled code never allocates: callers pass in all its memory. That lets numba's reference
counting be switched off, which would otherwise cost more than the search itself.
"""

from collections.abc import Callable
from threading import Lock
from typing import Any, Self, TypeAlias, TypeVar, cast

import numba
import numba.extending
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba.core.caching import UserProvidedCacheLocator
from numpy.typing import NDArray

from rouge_forty.solver import cache

Array: TypeAlias = NDArray[Any]
# One element of a structured array. Compiled code gets it by reference, with fields as attributes.
Record: TypeAlias = Any

# Widens a small integer, so that a function is compiled for one type of argument, not several.
wide = cast(Callable[[Any], int], np.int64)

_Function = TypeVar("_Function", bound=Callable[..., Any])
_CACHE_LINE = 64
_numba: Any = numba
_config_lock = Lock()


class FamilyLocator(UserProvidedCacheLocator):
    """Keeps a kernel in its family's folder, whose name already vouches for the sources."""

    def __init__(self, py_func: Callable[..., Any], py_file: str) -> None:
        super().__init__(py_func, py_file)  # type: ignore[no-untyped-call]
        self.folder = str(cache.folder(py_func.__module__))

    @classmethod
    def from_function(cls, py_func: Callable[..., Any], py_file: str) -> Self:
        return cls(py_func, py_file)

    def get_cache_path(self) -> str:
        return self.folder

    def get_source_stamp(self) -> str:
        return ""


def kernel(function: _Function) -> _Function:
    """Compile a function that Python calls. It releases the GIL, and is cached if possible."""
    if cache.folder(function.__module__) is None:
        return _compile(function, nogil=True)
    # The setting is global and is read while decorating, so others' use of numba is unaffected.
    with _config_lock:
        previous = _numba.config.CACHE_LOCATOR_CLASSES
        _numba.config.CACHE_LOCATOR_CLASSES = f"{__name__}.{FamilyLocator.__name__}"
        try:
            return _compile(function, nogil=True, cache=True)
        finally:
            _numba.config.CACHE_LOCATOR_CLASSES = previous


def inlined(function: _Function) -> _Function:
    """Compile a function into the kernels that call it. Python cannot call it."""
    return _compile(function, no_cpython_wrapper=True)


def template(function: _Function) -> _Function:
    """Compile a function whose arguments are functions, so that its caller can be cached."""
    return _compile(function, inline="always")


def _prefetch(_typing: object, array: Any, index: Any) -> tuple[Any, Callable[..., None]]:
    """Begin fetching an element from memory, so that reading it a little later does not wait."""

    def generate(context: Any, builder: Any, _signature: object, arguments: Any) -> None:
        data = context.make_array(array)(context, builder, arguments[0]).data
        word, pointer = ir.IntType(32), ir.IntType(8).as_pointer()
        signature = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        function = builder.module.declare_intrinsic("llvm.prefetch", [pointer], signature)
        address = builder.bitcast(builder.gep(data, [arguments[1]]), pointer)
        for offset in range(0, context.get_abi_sizeof(data.type.pointee), _CACHE_LINE):
            # To be written, kept in every level of cache, and data as opposed to code.
            builder.call(
                function, [builder.gep(address, [word(offset)]), word(1), word(3), word(1)]
            )

    return _numba.void(array, index), generate


prefetch: Callable[[Array, int], None] = _numba.extending.intrinsic(_prefetch)


def _compile(function: _Function, **options: object) -> _Function:
    decorate = _numba.njit(_nrt=False, no_cfunc_wrapper=True, error_model="numpy", **options)
    return cast(_Function, decorate(function))
