"""Compiles the simulator, and the expert's own planning code under it, with numba.

The functions are copied first, so the bot and the tests go on running the plain Python.
"""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from inspect import isfunction, unwrap
from types import CodeType, FunctionType
from typing import Any, cast, get_args, get_origin

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.experimental import jitclass
from numba.extending import (
    intrinsic,
    is_jitted,
    lower_builtin,
    models,
    overload,
    overload_method,
    register_model,
)

from rommi.domain.bots.expert import masks, network

from .model import noisy_outputs

_callees: dict[Any, Any] = {network.evaluate: noisy_outputs}


@cache
def compiled(function: Callable[..., float]) -> Callable[..., float]:
    """The function as machine code, with all that it calls. It is compiled at its first call."""
    return cast(Callable[..., float], _compile_copy(function))


def _compile_copy(function: Any, **options: bool) -> Any:
    code, source = unwrap(function).__code__, unwrap(function).__globals__  # Without its cache.
    namespace = {"__name__": function.__module__}
    copy: Any = njit(FunctionType(code, namespace), error_model="numpy", **options)
    _callees[function] = copy
    # Otherwise numba compiles a function again for each constant that it is called with.
    template = copy.get_call_template
    copy.get_call_template = lambda args, kws: template(tuple(map(types.unliteral, args)), kws)
    namespace.update({name: _for_numba(source[name]) for name in _names_in(code) & source.keys()})
    return copy


def _names_in(code: CodeType) -> set[str]:
    nested = [_names_in(each) for each in code.co_consts if isinstance(each, CodeType)]
    return set(code.co_names).union(*nested)


def _for_numba(value: Any) -> Any:
    if isinstance(value, list):
        return np.array(value)
    if isinstance(value, type) and is_dataclass(value):
        return _constructor(value)
    if is_jitted(value) or not isfunction(unwrap(value)):
        return value
    # Wrappers for calls from Python would double the time to compile.
    return _callees.get(value) or _compile_copy(
        value, no_cpython_wrapper=True, no_cfunc_wrapper=True
    )


@cache
def _compile_class(plain: Any) -> Any:
    spec = [(field.name, _numba_type(field.type)) for field in fields(plain)]
    return jitclass(type(plain.__name__, (), {"__init__": plain.__init__}), spec)


@cache
def _constructor(plain: Any) -> Any:
    """Compiled code cannot leave out the arguments of a class, so this fills in the defaults."""
    kind, defaults = _compile_class(plain), tuple(field.default for field in fields(plain))

    def construct(*given: Any) -> None:
        """It exists only to be overloaded."""

    @overload(construct)
    def _construct(*given):  # type: ignore[no-untyped-def]
        rest = defaults[len(given) :]
        return lambda *given: kind(*(given + rest))

    return construct


def _numba_type(hint: Any) -> Any:
    if get_origin(hint) is list:
        return types.List(_numba_type(get_args(hint)[0]))
    if is_dataclass(hint):
        return _compile_class(cast(Any, hint)).class_type.instance_type
    if issubclass(hint, tuple):
        return types.BaseTuple.from_types([*map(_numba_type, hint.__annotations__.values())], hint)
    return {int: types.int64, float: types.float64, bool: types.boolean}[hint]


# What follows teaches numba `int.bit_count` and `int.bit_length`, and an `each` that needs no list.

_ZERO_ALLOWED = ir.Constant(ir.IntType(1), 0)


@intrinsic
def _ones(_: Any, value: Any) -> Any:
    return types.int64(types.int64), lambda _, code, __, args: code.ctpop(args[0])


@intrinsic
def _leading_zeros(_: Any, value: Any) -> Any:
    return types.int64(types.int64), lambda _, code, __, args: code.ctlz(args[0], _ZERO_ALLOWED)


@overload_method(types.Integer, "bit_count")
def _bit_count(value):  # type: ignore[no-untyped-def]
    return lambda value: _ones(value)


@overload_method(types.Integer, "bit_length")
def _bit_length(value):  # type: ignore[no-untyped-def]
    return lambda value: 64 - _leading_zeros(value)


class _Bits(types.SimpleIteratorType):
    """An iterator over the bits of a mask. It points to those that are left."""


_BITS = _Bits("bits", types.int64)


@register_model(_Bits)
class _BitsModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, ir.IntType(64).as_pointer())


@intrinsic
def _each(_: Any, cards: Any) -> Any:
    return _BITS(types.int64), lambda _, code, __, args: cgutils.alloca_once_value(code, args[0])


@lower_builtin("iternext", _Bits)
@iternext_impl(RefType.UNTRACKED)
def _next_bit(_: Any, code: Any, __: Any, args: Any, result: Any) -> None:
    left = code.load(args[0])
    result.set_valid(cgutils.is_not_null(code, left))
    result.yield_(code.cttz(left, _ZERO_ALLOWED))
    code.store(code.and_(left, code.sub(left, left.type(1))), args[0])


_callees[masks.each] = _each
