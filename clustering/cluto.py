"""CLUTO's matrix files, sparse or dense, and the weighting that suits them."""

from typing import Any

import numpy as np

from clustering.rows import SparseRows, offsets, tfidf


def parse_matrix(text: str) -> SparseRows:
    """The first line holds "rows columns entries", or for a dense matrix "rows columns".

    A sparse row lists "column value" pairs, from column 1. Unused columns are left out.
    """
    header, *lines = text.splitlines() or [""]
    shape = header.split()
    if len(shape) not in (2, 3) or not all(map(str.isdecimal, shape)):
        raise ValueError("line 1 must give the numbers of rows, columns and (if sparse) entries")
    height, width, *entries = map(int, shape)
    while len(lines) > height and not lines[-1].strip():
        lines.pop()
    if len(lines) != height or not height:
        raise ValueError(f"line 1 announces {height} rows, and {len(lines)} follow")
    rows = [_row(line, number, width, bool(entries)) for number, line in enumerate(lines, 2)]
    indptr = offsets(np.array([len(values) for _, values in rows]))
    if entries and entries[0] != indptr[-1]:
        raise ValueError(f"line 1 announces {entries[0]} entries, and {indptr[-1]} follow")
    columns, values = map(np.concatenate, zip(*rows, strict=True))
    used, indices = np.unique(columns, return_inverse=True)
    matrix = SparseRows(indptr, indices.astype(np.int32), values.astype(np.float32), len(used))
    return matrix.keep(matrix.data != 0)


def weigh(matrix: SparseRows) -> SparseRows:
    """Term counts are weighted, with settings tuned on news and TREC text; others only scaled."""
    if (matrix.data < 0).any() or len(matrix.data) == matrix.height * matrix.width:
        return matrix.unit()
    return tfidf(matrix, power=0.7, burstiness=0.4)


def _row(line: str, number: int, width: int, sparse: bool) -> tuple[Any, Any]:
    try:
        cells = np.array(line.split(), np.float64)
    except ValueError as error:
        raise ValueError(f"line {number} holds something that is not a number") from error
    if not (np.abs(cells) < 1e15).all():
        raise ValueError(f"line {number} holds a number that is not between -1e15 and 1e15")
    if not sparse:
        if len(cells) != width:
            raise ValueError(f"line {number} holds {len(cells)} values, not {width}")
        return np.arange(width), cells
    columns, values = cells[::2], cells[1::2]
    if len(columns) != len(values):
        raise ValueError(f"line {number} holds a column without a value")
    if ((columns < 1) | (columns > width) | (columns % 1 != 0)).any():
        raise ValueError(f"line {number} names a column that is not from 1 to {width}")
    if len(np.unique(columns)) < len(columns):
        raise ValueError(f"line {number} names a column twice")
    return columns, values
