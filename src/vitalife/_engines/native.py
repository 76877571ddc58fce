"""Tree and table code: compiled by Numba, cached on disk, calling the rule's kernels by address."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., Any])


def native(function: F) -> F:
    """Compile on first use, without the GIL and without reference counting: the caller owns all arrays."""
    return cast(F, numba.njit(cache=True, nogil=True, _nrt=False, error_model="numpy")(function))


def _call_kernel(typing_context: Any, address: Any, arguments: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        word = ir.IntType(64)
        words = [
            context.cast(builder, builder.extract_value(values[1], index), kind, numba.int64)
            for index, kind in enumerate(arguments)
        ]
        function = builder.inttoptr(values[0], ir.FunctionType(word, [word] * len(words)).as_pointer())
        return builder.call(function, words)

    return numba.int64(numba.int64, arguments), generate


if TYPE_CHECKING:

    def call_kernel(address: int, arguments: tuple[int, ...]) -> int:
        """In native code, call a function built with `llvm.Function`."""

else:
    call_kernel = intrinsic(_call_kernel)
