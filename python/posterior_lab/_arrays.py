"""Matrices, to and from the bytes that the engine and the figure take: doubles, a column at a time."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Labels = NDArray[np.int64]


def matrix(packed: bytes | bytearray | memoryview, columns: int) -> Floats:
    return np.frombuffer(packed, dtype=np.float64).reshape(columns, -1).T.copy()


def labels(packed: bytes | memoryview) -> Labels:
    return np.frombuffer(packed, dtype=np.uint8).astype(np.int64)


def packed(values: Floats) -> bytes:
    return values.tobytes(order="F")
