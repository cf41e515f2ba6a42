"""PyTorch: derivatives by autograd, as in nearly every published PINN."""

from collections.abc import Callable
from functools import partial

import torch

from bench.peers.paper_model import Array, Peer, Weights, mean_square, network, residuals


def make(initial: Weights) -> Peer:
    weights = [[torch.tensor(array, requires_grad=True) for array in layer] for layer in initial]
    optimizer = torch.optim.Adam([w for layer in weights for w in layer], eps=1e-4, fused=True)

    def loss(points: Array) -> Array:
        def gradient(values: Array) -> Array:
            return torch.autograd.grad(values.sum(), points, create_graph=True)[0].unbind(1)

        fields = network(torch.tanh, weights, points).unbind(1)
        d_dt, d_dx = zip(*map(gradient, fields), strict=True)
        return mean_square(residuals(fields, d_dt, d_dx, gradient(d_dx[1])[1]))

    def training_step(points: Array) -> None:
        optimizer.zero_grad()
        loss(points).backward()
        optimizer.step()

    def inference(points: Array) -> Array:
        with torch.inference_mode():
            return network(torch.tanh, weights, points)

    def timed(function: Callable[[Array], Array]) -> Callable[[Array], Callable[[], Array]]:
        return lambda points: partial(function, torch.tensor(points, requires_grad=True))

    return Peer(timed(lambda points: loss(points).item()), timed(training_step), timed(inference))
