"""Bringing records from scattered addresses into vectors, so that each lane has one."""

from collections.abc import Sequence

from vitalife._engines.codegen.builder import Type, Value

#: Processors interleave fastest within groups of 128 bits. A group has so many lanes of 32 bits.
GROUP_LANES = 4


def gathered(addresses: Sequence[Value], group: Type) -> Value:
    """One vector, with a group from each address."""
    parts = [address.load(group) for address in addresses]
    while len(parts) > 1:
        pairs = zip(parts[::2], parts[1::2], strict=True)
        parts = [low.shuffle(range(2 * low.type.lanes), high) for low, high in pairs]
    return parts[0]


def transposed(block: list[Value]) -> list[Value]:
    """Within each group of as many lanes as there are vectors, lanes and vectors change places."""
    size, lanes = len(block), block[0].type.lanes
    half = size // 2
    low = [group + i + other for group in range(0, lanes, size) for i in range(half) for other in (0, lanes)]
    high = [lane + half for lane in low]
    for _ in range(half.bit_length()):
        block = [block[i].shuffle(order, block[i + half]) for i in range(half) for order in (low, high)]
    return block
