"""A function of table code as the translation sees it: its text, and the types of its parameters."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from hashlib import sha256
from types import ModuleType
from typing import Annotated, Any, NamedTuple

import numpy as np


class Array(NamedTuple):
    """In `Annotated[Any, Array(...)]`: a parameter that takes a C-contiguous NumPy array.

    Without dimensions it takes the record `np.zeros(1, dtype)[0]` of a structured type. Machine code gets
    the address, followed by the length of each dimension.
    """

    dtype: Any
    dimensions: int = 1


Bytes = Annotated[Any, Array(np.uint8)]
Int32s = Annotated[Any, Array(np.int32)]
Int64s = Annotated[Any, Array(np.int64)]


class SourceFunction:
    def __init__(self, function: Callable[..., Any], inline: bool) -> None:
        self.function, self.name, self.inline = function, function.__name__, inline
        #: The whole file, read now while it still is the file that was imported. Empty if there is none.
        self.file_content = b""
        with suppress(OSError, AttributeError):
            self.file_content = function.__globals__["__loader__"].get_data(function.__code__.co_filename)

    def parameters(self) -> list[Array | None]:
        """What Python passes for each parameter; None for an integer."""
        code, annotations = self.function.__code__, self.function.__annotations__
        names = code.co_varnames[: code.co_argcount]
        return [getattr(annotations[name], "__metadata__", [None])[0] for name in names]


def ingredients(entries: Sequence[SourceFunction]) -> list[str]:
    """All that the translation of these functions reads: their files, their callees' and their constants."""
    found = [repr((entry.name, entry.parameters())) for entry in entries]
    functions = list(entries)
    for source in functions:  # Callees are appended on the way.
        names, scopes = source.function.__code__.co_names, [source.function.__globals__]
        scopes += [vars(value) for name in names if isinstance(value := scopes[0].get(name), ModuleType)]
        for name, value in ((name, scope[name]) for scope in scopes for name in names if name in scope):
            if isinstance(value, SourceFunction):
                found.append(f"{name} = {value.function.__module__}.{value.name}")
                functions += [value] * (value not in functions)
            elif isinstance(value, int | float | type | np.dtype):
                found.append(f"{name} = {value!r}")
    return found + [sha256(file).hexdigest() for file in dict.fromkeys(f.file_content for f in functions)]
