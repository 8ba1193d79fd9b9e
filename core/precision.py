"""How exactly a network's products are computed. Only float32 is exact."""

from typing import Literal, get_args

from .errors import unknown

Precision = Literal["float32", "bfloat16", "int8"]
PolicyPrecision = Literal["float32", "bfloat16"]


def check_precision(name: str, kind: object = Precision) -> None:
    if name not in get_args(kind):
        raise unknown("precision", name, get_args(kind))
