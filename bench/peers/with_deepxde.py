"""DeepXDE on its PyTorch backend, with the paper's network in place of its own."""

from collections.abc import Callable
from functools import partial
from typing import Any

import deepxde as dde
import torch

from bench.peers.paper_model import Array, Peer, Weights, mean_square, network, residuals


class GatedNetwork(dde.nn.NN):  # type: ignore[misc]  # DeepXDE has no type annotations.
    def __init__(self, initial: Weights) -> None:
        super().__init__()
        self.layers = torch.nn.ModuleList(
            torch.nn.ParameterList(map(torch.tensor, layer)) for layer in initial
        )

    def forward(self, points: Array) -> Array:
        return network(torch.tanh, [list(layer) for layer in self.layers], points)


def equations(points: Array, fields: Array) -> list[Array]:
    columns = range(fields.shape[1])
    d_dt, d_dx = ([dde.grad.jacobian(fields, points, i, j) for i in columns] for j in (0, 1))
    vx_xx = dde.grad.jacobian(d_dx[1], points, 0, 1)
    return residuals(fields.split(1, dim=1), d_dt, d_dx, vx_xx)


def make(initial: Weights) -> Peer:
    def model(points: Array) -> Any:
        region = dde.geometry.Rectangle([0, 0], [1, 1])
        result = dde.Model(
            dde.data.PDE(region, equations, [], anchors=points), GatedNetwork(initial)
        )
        result.compile("adam", lr=1e-3, verbose=0)
        return result

    def loss(points: Array) -> Callable[[], float]:
        return lambda: mean_square(model(points).predict(points, operator=equations))

    # Model.train adds a test pass to each call, so this times the step that it repeats.
    return Peer(
        loss=loss,
        training_step=lambda points: partial(model(points).train_step, points, None, None),
        inference=lambda points: partial(model(points).predict, points),
    )
