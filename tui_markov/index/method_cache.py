"""A bounded cache for one object's method, which is freed as soon as the object is."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast
from weakref import WeakMethod

_Method = TypeVar("_Method", bound=Callable[..., Any])


def method_cache(method: _Method, size: int) -> _Method:
    """`lru_cache` for a bound method, to be stored on the method's own object.

    Plain `lru_cache` would refer back to the object. That cycle would keep it, and its index, in
    memory until the garbage collector next made a full pass.
    """
    weak_method: Any = WeakMethod(method)
    return cast("_Method", lru_cache(size)(lambda *arguments: weak_method()(*arguments)))
