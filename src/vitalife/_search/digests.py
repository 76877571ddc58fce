"""SHA-256 (FIPS 180-4) of a seed followed by many numbers.

`hashlib` holds the GIL for texts this short, and that alone would keep a search from using many cores.
"""

from functools import cache
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from vitalife._engines.codegen.native import inlined, native
from vitalife._engines.codegen.source import Array, Bytes

Numbers = Annotated[Any, Array(np.int64)]
Words = Annotated[Any, Array(np.uint32)]

_BLOCK, _ROUNDS, _STATE = 64, 64, 8
_WORD = 0xFFFF_FFFF


def digests(seed: str, numbers: NDArray[np.int64]) -> NDArray[np.uint8]:
    """32 bytes for each number."""
    start = seed.encode(errors="replace")
    text = np.frombuffer(bytearray(start + bytes(2 * _BLOCK)), np.uint8)
    states = np.tile(_constants()[_ROUNDS:], len(numbers))
    hash_texts(text, len(start), numbers, _constants(), np.empty(_ROUNDS, np.uint32), states)
    return states.astype(">u4").view(np.uint8)


@cache
def _constants() -> NDArray[np.uint32]:
    """One for each round, and the first state: the fractions of the cube roots and square roots of primes."""
    primes = np.array([n for n in range(2, 312) if all(n % divisor for divisor in range(2, min(n, 18)))])
    return np.array(np.append(np.cbrt(primes), np.sqrt(primes[:_STATE])) % 1 * 2**32).astype(np.uint32)


@native
def hash_texts(
    text: Bytes, start: int, numbers: Numbers, constants: Words, words: Words, states: Words
) -> int:
    """Write each number into `text` from `start` on, and take its state from the first to the digest."""
    for index in range(len(numbers)):
        for block in range(0, _finish_text(text, start, numbers[index]), _BLOCK):
            _expand(text[block:], words)
            _compress(states[_STATE * index :], words, constants)
    return 0


@inlined
def _finish_text(text: Any, start: int, number: int) -> int:
    """Append the digits and the padding. Returns the length."""
    end, rest = start + 1, number // 10
    while rest:
        end, rest = end + 1, rest // 10
    for back in range(end - start):
        number, digit = divmod(number, 10)
        text[end - 1 - back] = 0x30 + digit
    length = (end + 8 + _BLOCK) & -_BLOCK
    for place in range(end, length):
        text[place] = 0
    text[end], text[length - 2], text[length - 1] = 0x80, 8 * end >> 8, 8 * end
    return length


@inlined
def _expand(block: Any, words: Words) -> None:
    for at in range(0, _BLOCK, 4):
        words[at >> 2] = block[at] << 24 | block[at + 1] << 16 | block[at + 2] << 8 | block[at + 3]
    for at in range(_BLOCK // 4, _ROUNDS):
        early, late = words[at - 15], words[at - 2]
        mixed = (_turned(early, 7, 18) ^ early >> 3) + (_turned(late, 17, 19) ^ late >> 10)
        words[at] = words[at - 16] + words[at - 7] + mixed


@inlined
def _compress(state: Any, words: Words, constants: Words) -> None:
    a, b, c, d, e, f, g, h = state[0], state[1], state[2], state[3], state[4], state[5], state[6], state[7]
    for at in range(_ROUNDS):
        first = h + (_turned(e, 6, 11) ^ (e | e << 32) >> 25) + (e & f ^ ~e & g) + constants[at] + words[at]
        second = (_turned(a, 2, 13) ^ (a | a << 32) >> 22) + (a & b ^ (a ^ b) & c)
        a, b, c, d, e, f, g, h = first + second & _WORD, a, b, c, d + first & _WORD, e, f, g
    for place, value in ((0, a), (1, b), (2, c), (3, d), (4, e), (5, f), (6, g), (7, h)):
        state[place] += value


@inlined
def _turned(word: int, first: int, second: int) -> int:
    """Two turns to the right, joined by xor. Only the low 32 bits are right."""
    twice = word | word << 32
    return twice >> first ^ twice >> second
