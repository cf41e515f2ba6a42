"""The paper's network and equations, for any framework's arrays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

type Array = Any
type Weights = Sequence[
    Sequence[Array]
]  # For each layer: matrix, bias and, but for the last, beta.

GAMMA = 5 / 3
VISCOSITY = 0.005


@dataclass(frozen=True)
class Peer:
    """Each maps points, [point][t, x], to a function that does that work once on them."""

    loss: Callable[[Array], Callable[[], float]]
    training_step: Callable[[Array], Callable[[], object]]
    inference: Callable[[Array], Callable[[], object]]


def split_layers(parameters: Sequence[float], width: int, outputs: int) -> Weights:
    """Cuts up a vector in the order of core/network/parameter_layout.h."""
    rest = np.array(parameters, np.float32)
    layers = []
    for rows, columns in [(2, width)] * 3 + [(width, width)] * 3 + [(width, outputs)]:
        matrix, bias, rest = np.split(rest, [rows * columns, (rows + 1) * columns])
        layers.append([matrix.reshape(rows, columns), bias])
    for layer, beta in zip(layers[:-1], rest.reshape(-1, width), strict=True):
        layer.append(beta)
    return layers


def network(tanh: Callable[[Array], Array], weights: Weights, points: Array) -> Array:
    def dense(layer: Sequence[Array], inputs: Array) -> Array:
        matrix, bias, beta = layer
        return tanh(beta * (inputs @ matrix + bias))

    u, v, h = (dense(layer, points) for layer in weights[:3])
    for layer in weights[3:-1]:
        h = u + dense(layer, h) * (v - u)
    return h @ weights[-1][0] + weights[-1][1]


def residuals(
    fields: Sequence[Array], d_dt: Sequence[Array], d_dx: Sequence[Array], vx_xx: Array
) -> list[Array]:
    """Equations 11 to 18 and div B, for rho, vx, p or for all eight fields."""
    pressure = 2 if len(fields) == 3 else 4
    rho, vx, p = fields[0], fields[1], fields[pressure]

    def advected(i: int) -> Array:
        return d_dt[i] + vx * d_dx[i]

    mass = advected(0) + rho * d_dx[1]
    momentum = rho * (advected(1) - VISCOSITY * vx_xx) + d_dx[pressure]
    energy = advected(pressure) + GAMMA * p * d_dx[1]
    if len(fields) == 3:
        return [mass, momentum, energy]
    bx, by, bz = fields[5:]
    return [
        mass,
        momentum + by * d_dx[6] + bz * d_dx[7],
        rho * advected(2) - bx * d_dx[6],
        rho * advected(3) - bx * d_dx[7],
        energy,
        advected(5),
        advected(6) + by * d_dx[1] - bx * d_dx[2],
        advected(7) + bz * d_dx[1] - bx * d_dx[3],
        d_dx[5],
    ]


def mean_square(terms: Sequence[Array]) -> Array:
    return sum(term * term for term in terms).mean()
