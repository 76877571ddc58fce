"""Single instructions for table code. Python cannot run them: `translation.calls` defines them."""

from typing import Any


def call_kernel(address: int, arguments: tuple[int, ...]) -> int:
    """Call a function built with `builder.Function`."""
    raise NotImplementedError


def address_of(array: Any) -> int:
    """Where the first item of an array or pointer lies."""
    raise NotImplementedError


def pointer(address: int, kind: Any) -> Any:
    """The memory at `address` as items of a type such as `np.uint32`, or as a record of a structured type."""
    raise NotImplementedError


def prefetch(address: int) -> None:
    """Start loading the cache line at `address`, which need not be valid."""
    raise NotImplementedError


def can_prefetch() -> bool:
    """A constant. In WebAssembly `prefetch` does nothing, and a short loop of `touch` is the next best."""
    raise NotImplementedError


def touch(address: int) -> None:
    """Load the byte at `address`, only to have it in the cache."""
    raise NotImplementedError


def replace_if(address: int, expected: int, new: int) -> bool:
    """Replace the 32-bit item at `address` if it is as expected. Of threads that try at once, one succeeds.

    It is also a `fence`.
    """
    raise NotImplementedError


def fence() -> None:
    """Whoever sees a write that follows a fence, and then passes one too, sees all that came before it."""
    raise NotImplementedError


def popcount(word: int) -> int:
    """The number of set bits in a 64-bit word."""
    raise NotImplementedError


def trailing_zeros(word: int) -> int:
    """The place of the lowest set bit of a 64-bit word; 64 if there is none."""
    raise NotImplementedError


def bit_length(word: int) -> int:
    """One more than the place of the highest set bit of a 64-bit word; 0 if there is none."""
    raise NotImplementedError


def folded_product(first: int, second: int) -> int:
    """The two halves of the unsigned product joined by xor: one round of a good hash.

    The product has 128 bits, but 64 in WebAssembly. So no result may depend on the value.
    """
    raise NotImplementedError


def matching(address: int, mask: int, wanted: int) -> int:
    """A bit for each of eight 32-bit items at `address`: whether `item & mask == wanted`."""
    raise NotImplementedError


def unequal_bytes(first: int, second: int) -> int:
    """A bit for each of 16 bytes at the one address: whether it differs from that at the other."""
    raise NotImplementedError


def append_digits(numbers: int, digits: int, base: int) -> None:
    """Multiply 16 items of 16 bits at `numbers` by `base`, and add to each one of the bytes at `digits`."""
    raise NotImplementedError


def fetch_add(address: int, amount: int) -> int:
    """Add to the 64-bit integer at `address` as one act among threads, and return what it was before.

    It orders memory like both `acquire` and `publish`.
    """
    raise NotImplementedError


def publish(address: int, value: int) -> None:
    """Store a 64-bit integer so that a thread that `acquire`s it also sees all that was written before."""
    raise NotImplementedError


def acquire(address: int) -> int:
    """Load a 64-bit integer that other threads change."""
    raise NotImplementedError
