"""How these functions are compiled, and the two processor instructions that they need."""

# mypy: disable-error-code="no-untyped-call"

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.extending import intrinsic

from viewer import __version__
from viewer.base import limits
from viewer.game import fingerprint

F = TypeVar("F", bound=Callable[..., Any])


@cache
def _sources_digest() -> str:
    """Return a digest of every file whose functions or constants are compiled in."""
    folder = Path(__file__).parent
    digest = hashlib.sha256(__version__.encode())
    for source in (*sorted(folder.glob("*.py")), Path(limits.__file__), Path(fingerprint.__file__)):
        with suppress(OSError):  # the self-contained programs have no sources, and Numba stamps them as a whole
            digest.update(source.read_bytes())
    return digest.hexdigest()


class _Cache(FunctionCache):
    """Numba's cache, which by itself notices a change only in a function's own file, and raises when it is damaged."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = (self._impl.locator.get_source_stamp(), _sources_digest())
        self._cache_file = IndexDataCacheFile(self.cache_path, self._impl.filename_base, stamp)

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # a damaged pickle can raise anything
            self._forget()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except Exception:  # saving reads the index too
            self._forget()  # or the new index could name the code of an older release

    def _forget(self) -> None:
        with suppress(OSError):
            self.flush()


def entry(function: F) -> F:
    """Compile a function that Python calls. It lets other threads run, and is compiled once for an installation."""
    compiled: Any = numba.njit(nogil=True)(function)
    with suppress(RuntimeError):  # no folder can be written
        compiled._cache = _Cache(function)  # noqa: SLF001 (as cache=True does with Numba's own class)
    return cast(F, compiled)


def inner(function: F) -> F:
    """Compile a function that only compiled code calls. Inlined, it runs a third faster."""
    without_wrappers: dict[str, Any] = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}  # sooner compiled
    return cast(F, numba.njit(forceinline=True, **without_wrappers)(function))


def _lowest(_typing: Any, squares: Any) -> Any:
    return numba.int64(numba.int64), lambda _context, builder, _, values: builder.cttz(values[0], ir.IntType(1)(0))


def _count(_typing: Any, squares: Any) -> Any:
    return numba.int64(numba.int64), lambda _context, builder, _, values: builder.ctpop(values[0])


lowest = cast(Callable[[int], int], intrinsic(_lowest))
count = cast(Callable[[int], int], intrinsic(_count))
