"""Translate λ to and from the penalty arguments of other libraries."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ridgelib._input.arguments import non_negative, one_of, whole_number
from ridgelib._input.design import prepare_columns
from ridgelib._input.table import read_column

CONVENTIONS = ("sklearn", "statsmodels", "glmnet", "mass", "correlation")


def to_convention(
    lam: ArrayLike, convention: str, *, penalty: str = "ridge", n: int | None = None, y: Any = None
) -> Any:
    r"""Convert λ to the value that gives the same fit in another library.

    .. math:: \text{value} = c \, \lambda

    =================  ==========  ==========  ==============================================
    convention         c, ridge    c, lasso    Same fit as ridgelib with
    =================  ==========  ==========  ==============================================
    ``"sklearn"``      1           1/(2n)      no standardising
    ``"statsmodels"``  1/n         1/(2n)      no standardising; constant not penalised
    ``"glmnet"``       sd(y)/n     1/(2n)      the defaults; sd divides by n
    ``"mass"``         1           none        the defaults
    ``"correlation"``  1/n         none        the defaults; the textbooks' unit-length form
    =================  ==========  ==========  ==============================================

    Parameters
    ----------
    lam : float or array_like
        ridgelib's λ.
    convention : str
        A name from the table.
    penalty : {"ridge", "lasso"}, default "ridge"
        Which model λ belongs to.
    n : int, optional
        The number of rows, where c needs it and ``y`` is not given.
    y : array_like, optional
        The response. glmnet's ridge needs it.

    Examples
    --------
    >>> import ridgelib as rl
    >>> rl.to_convention(10, "sklearn", penalty="lasso", n=50)
    0.1
    """
    return _float_or_array(non_negative(lam, "lam") / _divisor(convention, penalty, n, y))


def from_convention(
    value: ArrayLike,
    convention: str,
    *,
    penalty: str = "ridge",
    n: int | None = None,
    y: Any = None,
) -> Any:
    r"""Convert another library's penalty to the λ that gives the same fit here.

    .. math:: \lambda = \text{value} / c

    This undoes `to_convention`, which lists the factors c.

    Parameters
    ----------
    value : float or array_like
        The other library's ``alpha`` or ``lambda``.
    convention, penalty, n, y
        As for `to_convention`.

    Examples
    --------
    >>> import ridgelib as rl
    >>> rl.from_convention(0.1, "statsmodels", n=50)
    5.0
    """
    return _float_or_array(non_negative(value, "value") * _divisor(convention, penalty, n, y))


def _divisor(convention: str, penalty: str, n: int | None, y: Any) -> float:
    """Return λ over the other library's value."""
    one_of(convention, "convention", CONVENTIONS)
    one_of(penalty, "penalty", ("ridge", "lasso"))
    if penalty == "lasso" and convention in ("mass", "correlation"):
        raise ValueError(f"{convention!r} has no lasso. Use 'sklearn', 'statsmodels' or 'glmnet'.")
    if penalty == "ridge" and convention in ("sklearn", "mass"):
        return 1.0
    needs_y = penalty == "ridge" and convention == "glmnet"
    if y is not None:
        rows = len(read_column(y, "y").values)
        if n not in (None, rows):
            raise ValueError(f"n is {n} but y has {rows} values. Pass y alone.")
        n = rows
    elif needs_y:
        raise ValueError("glmnet's ridge penalty depends on the spread of y. Pass y=...")
    elif n is None:
        raise ValueError(f"This {convention} penalty depends on the number of rows. Pass n=...")
    n = whole_number(n, "n", 1)
    if not needs_y:
        return 2.0 * n if penalty == "lasso" else n
    spread = prepare_columns(y, intercept=True, standardize=False).norms[0] / np.sqrt(n)
    if not spread:
        raise ValueError("y is constant, and glmnet divides by its spread. Pass a y that varies.")
    return n / spread


def _float_or_array(values: Any) -> Any:
    return values if np.ndim(values) else float(values)
