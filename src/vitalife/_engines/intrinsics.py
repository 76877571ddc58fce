"""Single instructions that Numba does not offer. They work only inside native functions."""

from typing import TYPE_CHECKING, Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

_WORD, _I32 = ir.IntType(64), ir.IntType(32)


def _call_kernel(typing_context: Any, address: Any, arguments: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        words = [
            context.cast(builder, builder.extract_value(values[1], index), kind, numba.int64)
            for index, kind in enumerate(arguments)
        ]
        function = builder.inttoptr(values[0], ir.FunctionType(_WORD, [_WORD] * len(words)).as_pointer())
        return builder.call(function, words)

    return numba.int64(numba.int64, arguments), generate


def _address_of(typing_context: Any, array: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        if isinstance(array, numba.types.CPointer):
            return builder.ptrtoint(values[0], _WORD)
        return builder.ptrtoint(context.make_array(array)(context, builder, values[0]).data, _WORD)

    return numba.int64(array), generate


def _pointer(typing_context: Any, address: Any, kind: Any) -> Any:
    result = numba.types.CPointer(kind.dtype)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], context.get_value_type(result))

    return result(numba.int64, kind), generate


def _prefetch(typing_context: Any, address: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _I32, _I32, _I32])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        reading, into_every_cache, data = _I32(0), _I32(3), _I32(1)
        builder.call(function, [builder.inttoptr(values[0], kind.args[0]), reading, into_every_cache, data])
        return context.get_dummy_value()

    return numba.void(numba.int64), generate


def _popcount(typing_context: Any, word: Any) -> Any:
    return numba.int64(numba.uint64), lambda context, builder, signature, values: builder.ctpop(values[0])


def _trailing_zeros(typing_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], cgutils.false_bit)

    return numba.int64(numba.uint64), generate


def _folded_product(typing_context: Any, first: Any, second: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        wide = ir.IntType(128)
        product = builder.mul(builder.zext(values[0], wide), builder.zext(values[1], wide))
        return builder.trunc(builder.xor(product, builder.lshr(product, wide(64))), _WORD)

    return numba.int64(numba.int64, numba.int64), generate


def _matching(typing_context: Any, address: Any, mask: Any, wanted: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        eight = ir.VectorType(_I32, 8)
        lanes = (builder.insert_element(eight(None), builder.trunc(one, _I32), _I32(0)) for one in values[1:])
        mask, wanted = (builder.shuffle_vector(lane, lane, eight(None)) for lane in lanes)
        items = builder.load(builder.inttoptr(values[0], eight.as_pointer()), align=4)
        equal = builder.icmp_unsigned("==", builder.and_(items, mask), wanted)
        return builder.zext(builder.bitcast(equal, ir.IntType(8)), _WORD)

    return numba.int64(numba.int64, numba.int64, numba.int64), generate


if TYPE_CHECKING:

    def call_kernel(address: int, arguments: tuple[int, ...]) -> int:
        """Call a function built with `llvm.Function`."""

    def address_of(array: Any) -> int:
        """Where the first item of an array or pointer lies."""

    def pointer(address: int, kind: Any) -> Any:
        """The memory at `address` as items of a type such as `np.uint32`, to be indexed without checks."""

    def prefetch(address: int) -> None:
        """Start loading the cache line at `address`, which need not be valid."""

    def popcount(word: Any) -> int:
        """The number of set bits in a 64-bit word."""

    def trailing_zeros(word: Any) -> int:
        """The place of the lowest set bit of a 64-bit word; 64 if there is none."""

    def folded_product(first: int, second: int) -> int:
        """The two halves of the 128-bit product joined by xor: one round of a good hash."""

    def matching(address: int, mask: int, wanted: int) -> int:
        """A bit for each of eight 32-bit items at `address`: whether `item & mask == wanted`."""

else:
    call_kernel = intrinsic(_call_kernel)
    address_of = intrinsic(_address_of)
    pointer = intrinsic(_pointer)
    prefetch = intrinsic(_prefetch)
    popcount = intrinsic(_popcount)
    trailing_zeros = intrinsic(_trailing_zeros)
    folded_product = intrinsic(_folded_product)
    matching = intrinsic(_matching)
