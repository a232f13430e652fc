"""Linear algebra over a large binary field, and Gabidulin codes. Matrices are lists of rows."""

from collections.abc import Iterable, Sequence

from coset_model.field import Field, carryless_product

Vector = list[int]
Matrix = list[Vector]


def binary_rank(rows: Iterable[int]) -> int:
    basis: list[int] = []
    for row in rows:
        for other in basis:
            row = min(row, row ^ other)
        if row:
            basis.append(row)
    return len(basis)


def join(elements: Sequence[int], bits: int) -> int:
    return int.from_bytes(b"".join(e.to_bytes(bits // 8, "little") for e in elements), "little")


def split(string: int, bits: int, count: int) -> Vector:
    size = bits // 8
    data = string.to_bytes(size * count, "little")
    return [int.from_bytes(data[at : at + size], "little") for at in range(0, len(data), size)]


def add(a: Sequence[int], b: Sequence[int]) -> Vector:
    return [x ^ y for x, y in zip(a, b, strict=True)]


def scale(field: Field, factor: int, vector: Sequence[int]) -> Vector:
    """One long product, with room for each entry to double, is far quicker than many short ones."""
    m, count = field.m, len(vector)
    low_halves = join([field.size - 1] * count, 2 * m)
    products = carryless_product(join(vector, 2 * m), factor)
    while high := products >> m & low_halves:
        products ^= carryless_product(high, field.modulus)
    return split(products, 2 * m, count)


def times(field: Field, vector: Sequence[int], matrix: Matrix) -> Vector:
    total = [0] * len(matrix[0])
    for factor, row in zip(vector, matrix, strict=True):
        total = add(total, scale(field, factor, row))
    return total


def transpose(matrix: Matrix) -> Matrix:
    return [list(column) for column in zip(*matrix, strict=True)]


def echelon(field: Field, matrix: Matrix) -> tuple[Matrix, list[tuple[int, int]]]:
    """The reduced row echelon form, and the row and column at which each pivot was found."""
    rows, pivots = [list(row) for row in matrix], list[tuple[int, int]]()
    for column in range(len(rows[0])):
        top = len(pivots)
        found = next((i for i in range(top, len(rows)) if rows[i][column]), None)
        if found is None:
            continue
        pivots.append((found, column))
        rows[top], rows[found] = rows[found], rows[top]
        rows[top] = scale(field, field.inverse(rows[top][column]), rows[top])
        for i, row in enumerate(rows):
            if i != top and row[column]:
                rows[i] = add(row, scale(field, row[column], rows[top]))
    return rows, pivots


def inverse(field: Field, matrix: Matrix) -> Matrix:
    size = len(matrix)
    beside = [[*row, *(int(i == j) for j in range(size))] for i, row in enumerate(matrix)]
    rows, pivots = echelon(field, beside)
    if pivots[-1][1] >= size:
        raise ZeroDivisionError("the matrix is singular")
    return [row[size:] for row in rows]


def kernel_vector(field: Field, matrix: Matrix) -> Vector:
    """A nonzero solution of a system with more unknowns than equations."""
    rows, pivots = echelon(field, matrix)
    columns = [column for _, column in pivots]
    free = min(set(range(len(rows[0]))) - set(columns))
    solution = [int(column == free) for column in range(len(rows[0]))]
    for row, column in zip(rows, columns, strict=False):
        solution[column] = row[free]
    return solution


def frobenius(field: Field, element: int, count: int) -> int:
    """The power 2^count, where `count` may be negative."""
    return field.pow(element, 1 << count % field.m)


def moore(field: Field, points: Sequence[int], rows: int) -> Matrix:
    matrix = [list(points)]
    while len(matrix) < rows:
        matrix.append([field.mul(point, point) for point in matrix[-1]])
    return matrix


def generator_points(field: Field, check_points: Sequence[int], k: int) -> Vector:
    """The points of the Gabidulin code of dimension k that has these points in its parity check."""
    orthogonal = kernel_vector(field, moore(field, check_points, len(check_points) - 1))
    return [frobenius(field, element, 1 - k) for element in orthogonal]


def nearest_codeword(field: Field, points: Sequence[int], k: int, word: Vector) -> Vector | None:
    """After Welch and Berlekamp: solves V(word) = N(points) for V and N = V(message)."""
    radius = (len(points) - k) // 2
    basis = moore(field, points, k + radius)
    solution = kernel_vector(field, transpose(basis + moore(field, word, radius + 1)))
    product, span = solution[: k + radius], solution[k + radius :]
    lowest = next(i for i, coefficient in enumerate(span) if coefficient)
    divisor = field.inverse(span[lowest])
    message = []
    for i in range(k):
        message.append(frobenius(field, field.mul(product[i + lowest], divisor), -lowest))
        for j, (power,) in enumerate(moore(field, message[-1:], radius + 1)):
            product[i + j] ^= field.mul(span[j], power)
    return None if any(product) else times(field, message, basis[:k])
