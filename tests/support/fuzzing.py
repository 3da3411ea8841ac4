"""Damaged copies of sound files."""

import copy
import random

JUNK = (None, True, -1, 0, 7, 10**9, 10**400, 0.5, float("nan"), float("inf"), "", "x", [], {}, [0, 0], [[]])
_BYTES = (b"\0", b"\xff", b"\xff" * 4, b"\0" * 4, b"\xff\xff\xff\x7f", b"\1\0\0\0", b"9" * 30, b"[" * 3000)


def _paths(value, path=()):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        yield (*path, key)
        if isinstance(inner, dict | list):
            yield from _paths(inner, (*path, key))


def changed_values(document, junk, most=None, seed=1):
    """Each value in turn, left out or replaced by each of `junk`; or `most` of these."""
    changes = [(path, value) for path in _paths(document) for value in (..., *junk)]
    for path, value in random.Random(seed).sample(changes, min(most or len(changes), len(changes))):
        damaged = table = copy.deepcopy(document)
        for key in path[:-1]:
            table = table[key]
        if value is ...:
            del table[path[-1]]
        else:
            table[path[-1]] = value
        yield damaged


def changed_bytes(data, count, seed=1):
    """Cut, overwritten, or with a piece repeated or lost. Headers get most of it."""
    dice = random.Random(seed)
    for _ in range(count):
        damaged = bytearray(data)
        for _ in range(dice.choice((1, 1, 2, 5))):
            at = dice.randrange(1 + min(len(damaged), dice.choice((48, 2000, len(damaged)))))
            other, length = dice.randrange(len(data)), dice.choice((1, 4, 40))
            new = dice.choice((dice.choice(_BYTES), dice.randbytes(1), data[other : other + length], b""))
            damaged[at : at + dice.choice((len(new),) * 6 + (0, length, len(data)))] = new
        yield bytes(damaged)
