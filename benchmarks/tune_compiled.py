"""Compiles the expert's own planning code with numba, in place, so that tuning plays what ships.

Import this before anything else from `rommi.domain.bots.expert`.
"""

from dataclasses import fields
from importlib import import_module
from inspect import isfunction, unwrap
from typing import NamedTuple

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.extending import intrinsic, overload_method

from rommi.domain.bots.expert.opponent import Opponent

PLANNING = (
    "masks",
    "openings",
    "opponent",
    "outlook",
    "gin_features",
    "gin_plan",
    "rummy_features",
    "rummy_plan",
)

# A record has attributes as a dataclass has, so the same functions take either.
RIVAL = np.dtype([(field.name, np.int64) for field in fields(Opponent)])

# For what only compiled code calls. Wrappers for Python would double the time to compile.
inner = njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, error_model="numpy")


class Learner(NamedTuple):
    """A `Network` as arrays, with the spread of the noise that makes it try other moves."""

    first: np.ndarray
    second: np.ndarray
    last: np.ndarray
    clues: np.ndarray
    noise: float


@njit(fastmath=True)
def _apply(layer, inputs, floor):
    outputs = np.empty(len(layer), np.float32)
    for unit in range(len(layer)):
        signal = layer[unit, -1]
        for number in range(len(inputs)):
            signal += layer[unit, number] * inputs[number]
        outputs[unit] = max(signal, floor)
    return outputs


@njit
def exact_worth(learner, features):
    hidden = _apply(learner.second, _apply(learner.first, features, 0.0), 0.0)
    return _apply(learner.last, hidden, -1e9)


@njit
def _noisy_evaluate(learner, features):
    worth = exact_worth(learner, np.array(features, np.float32)).astype(np.float64)
    for output in range(len(worth)):
        worth[output] += learner.noise * np.random.laplace()
    return worth


@intrinsic
def _ones(context, value):
    return types.int64(types.int64), lambda _, builder, __, args: builder.ctpop(args[0])


@intrinsic
def _leading_zeros(context, value):
    defined_for_zero = ir.Constant(ir.IntType(1), 0)
    return types.int64(types.int64), lambda _, code, __, args: code.ctlz(args[0], defined_for_zero)


@overload_method(types.Integer, "bit_count")
def _bit_count(value):
    return lambda value: _ones(value)


@overload_method(types.Integer, "bit_length")
def _bit_length(value):
    return lambda value: 64 - _leading_zeros(value)


def _compile_planning() -> None:
    compiled = {import_module("rommi.domain.bots.expert.network").evaluate: _noisy_evaluate}
    for name in PLANNING:
        namespace = vars(import_module(f"rommi.domain.bots.expert.{name}"))
        for key, value in namespace.items():
            plain = unwrap(value)  # Without its cache.
            if isfunction(plain) and plain.__module__.startswith("rommi.domain.bots"):
                namespace[key] = compiled.setdefault(plain, inner(plain))
            elif isinstance(value, list):
                namespace[key] = np.array(value)


_compile_planning()
