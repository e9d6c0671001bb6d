"""SCOWL's English words, which are bundled."""

import lzma
from functools import cache

import numpy as np

from letterbase.builders.data import SCOWL_FILE, bundled
from letterbase.solvers.arrays import Array


@cache
def scowl() -> tuple[Array, Array]:
    """The words, and the smallest size of list that has each."""
    fields = lzma.decompress(bundled(SCOWL_FILE)).decode().split()
    return np.array(fields[::2], dtype=object), np.fromiter(map(int, fields[1::2]), dtype=np.int32)
