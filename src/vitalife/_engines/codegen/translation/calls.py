"""The built-in functions and the primitives, as instructions."""

import ast
from collections.abc import Callable
from functools import partial

from vitalife._engines.codegen import primitives
from vitalife._engines.codegen.translation import memory
from vitalife._engines.codegen.translation.arithmetic import (
    as_float,
    compare,
    divide,
    from_condition,
    negative,
    select,
)
from vitalife._engines.codegen.translation.terms import FLOAT, Body, Term, integer, tuple_of

DECLARATIONS = """\
declare i64 @llvm.ctpop.i64(i64)
declare i64 @llvm.ctlz.i64(i64, i1)
declare i64 @llvm.cttz.i64(i64, i1)
declare void @llvm.prefetch.p0(ptr, i32, i32, i32)
"""


def _extreme(beats: type[ast.AST], body: Body, best: Term, *others: Term) -> Term:
    for other in others:
        best = select(body, compare(body, beats, other, best), other, best)
    return best


def _int(body: Body, term: Term) -> Term:
    return integer(
        body.compute(f"fptosi double {term.parts[0]} to i64") if term.kind == FLOAT else term.integer
    )


def _pointer_to(body: Body, address: Term) -> str:
    return body.compute(f"inttoptr i64 {address.integer} to ptr")


def _call_kernel(body: Body, address: Term, arguments: Term) -> Term:
    words = ", ".join(f"i64 {argument.integer}" for argument in arguments.items())
    return integer(body.compute(f"call i64 {_pointer_to(body, address)}({words})"))


def _prefetch(body: Body, address: Term) -> Term:
    # The three numbers mean: for reading, into every level of the cache, as data.
    body.do(f"call void @llvm.prefetch.p0(ptr {_pointer_to(body, address)}, i32 0, i32 3, i32 1)")
    return integer(0)


def _touch(body: Body, address: Term) -> Term:
    body.compute(f"load volatile i8, ptr {_pointer_to(body, address)}")
    return integer(0)


def _replace_if(body: Body, address: Term, *items: Term) -> Term:
    expected, new = (body.compute(f"trunc i64 {item.integer} to i32") for item in items)
    both = body.compute(
        f"cmpxchg ptr {_pointer_to(body, address)}, i32 {expected}, i32 {new} acq_rel acquire"
    )
    return from_condition(body, body.compute(f"extractvalue {{i32, i1}} {both}, 1"))


def _fence(body: Body) -> Term:
    body.do("fence acq_rel")
    return integer(0)


def _popcount(body: Body, word: Term) -> Term:
    return integer(body.compute(f"call i64 @llvm.ctpop.i64(i64 {word.integer})"))


def _trailing_zeros(body: Body, word: Term) -> Term:
    return integer(body.compute(f"call i64 @llvm.cttz.i64(i64 {word.integer}, i1 false)"))


def _bit_length(body: Body, word: Term) -> Term:
    zeros = body.compute(f"call i64 @llvm.ctlz.i64(i64 {word.integer}, i1 false)")
    return integer(body.compute(f"sub i64 64, {zeros}"))


def _folded_product(body: Body, *factors: Term) -> Term:
    first, second = (body.compute(f"zext i64 {factor.integer} to i128") for factor in factors)
    product = body.compute(f"mul i128 {first}, {second}")
    high = body.compute(f"lshr i128 {product}, 64")
    folded = body.compute(f"xor i128 {product}, {high}")
    return integer(body.compute(f"trunc i128 {folded} to i64"))


def _in_every_lane(body: Body, term: Term, lanes: int, kind: str) -> str:
    vector, item = f"<{lanes} x {kind}>", body.compute(f"trunc i64 {term.integer} to {kind}")
    first = body.compute(f"insertelement {vector} poison, {kind} {item}, i32 0")
    return body.compute(f"shufflevector {vector} {first}, {vector} poison, <{lanes} x i32> zeroinitializer")


def _true_lanes(body: Body, comparison: str, lanes: int) -> Term:
    bits = body.compute(f"bitcast <{lanes} x i1> {comparison} to i{lanes}")
    return integer(body.compute(f"zext i{lanes} {bits} to i64"))


def matching(body: Body, address: Term, mask: Term, wanted: Term, items: int = 8) -> Term:
    vector = f"<{items} x i32>"
    found = body.compute(f"load {vector}, ptr {_pointer_to(body, address)}, align 4")
    masked = body.compute(f"and {vector} {found}, {_in_every_lane(body, mask, items, 'i32')}")
    equal = body.compute(f"icmp eq {vector} {masked}, {_in_every_lane(body, wanted, items, 'i32')}")
    return _true_lanes(body, equal, items)


def _sixteen_bytes(body: Body, address: Term) -> str:
    return body.compute(f"load <16 x i8>, ptr {_pointer_to(body, address)}, align 1")


def _unequal_bytes(body: Body, *addresses: Term) -> Term:
    first, second = (_sixteen_bytes(body, address) for address in addresses)
    return _true_lanes(body, body.compute(f"icmp ne <16 x i8> {first}, {second}"), 16)


def _append_digits(body: Body, numbers: Term, digits: Term, base: Term) -> Term:
    vector, place = "<16 x i16>", _pointer_to(body, numbers)
    old = body.compute(f"load {vector}, ptr {place}, align 2")
    shifted = body.compute(f"mul {vector} {old}, {_in_every_lane(body, base, 16, 'i16')}")
    added = body.compute(f"zext <16 x i8> {_sixteen_bytes(body, digits)} to {vector}")
    body.do(f"store {vector} {body.compute(f'add {vector} {shifted}, {added}')}, ptr {place}, align 2")
    return integer(0)


def _fetch_add(body: Body, address: Term, amount: Term) -> Term:
    place = _pointer_to(body, address)
    return integer(body.compute(f"atomicrmw add ptr {place}, i64 {amount.integer} acq_rel, align 8"))


def _publish(body: Body, address: Term, value: Term) -> Term:
    body.do(f"store atomic i64 {value.integer}, ptr {_pointer_to(body, address)} release, align 8")
    return integer(0)


def _acquire(body: Body, address: Term) -> Term:
    return integer(body.compute(f"load atomic i64, ptr {_pointer_to(body, address)} acquire, align 8"))


#: Each takes the body and the arguments. `pointer`, whose second argument is a type, is in `expressions`.
BuiltIns = dict[object, Callable[..., Term]]
BUILT_IN: BuiltIns = {
    abs: lambda body, term: _extreme(ast.Gt, body, term, negative(body, term)),
    divmod: lambda body, dividend, divisor: tuple_of(list(divide(body, dividend, divisor))),
    float: as_float,
    int: _int,
    len: lambda body, array: memory.length(array),
    max: partial(_extreme, ast.Gt),
    min: partial(_extreme, ast.Lt),
    primitives.acquire: _acquire,
    primitives.address_of: memory.address_of,
    primitives.append_digits: _append_digits,
    primitives.bit_length: _bit_length,
    primitives.call_kernel: _call_kernel,
    primitives.can_prefetch: lambda body: integer(1),
    primitives.fence: _fence,
    primitives.fetch_add: _fetch_add,
    primitives.folded_product: _folded_product,
    primitives.matching: matching,
    primitives.popcount: _popcount,
    primitives.prefetch: _prefetch,
    primitives.publish: _publish,
    primitives.replace_if: _replace_if,
    primitives.touch: _touch,
    primitives.trailing_zeros: _trailing_zeros,
    primitives.unequal_bytes: _unequal_bytes,
}
