"""JAX: forward-mode derivatives, and the whole step under one jit."""

from collections.abc import Callable
from functools import partial

import jax
import jax.numpy as jnp

from bench.peers.paper_model import Array, Peer, Weights, mean_square, network, residuals


def loss(weights: Weights, points: Array) -> Array:
    def along(axis: int, function: Callable[[Array], Array], at: Array) -> Array:
        return jax.jvp(function, (at,), (jnp.zeros_like(at).at[:, axis].set(1),))

    fields = partial(network, jnp.tanh, weights)
    _, d_dt = along(0, fields, points)
    (values, d_dx), (_, d_dxx) = along(1, partial(along, 1, fields), points)
    return mean_square(residuals(values.T, d_dt.T, d_dx.T, d_dxx[:, 1]))


@jax.jit
def adam_step(state: Array, points: Array) -> Array:
    weights, mean, square = state
    gradient = jax.grad(loss)(weights, points)
    mean = jax.tree.map(lambda m, g: 0.9 * m + 0.1 * g, mean, gradient)
    square = jax.tree.map(lambda s, g: 0.999 * s + 0.001 * g * g, square, gradient)
    weights = jax.tree.map(lambda w, m, s: w - 1e-3 * m / (s**0.5 + 1e-4), weights, mean, square)
    return weights, mean, square


def make(initial: Weights) -> Peer:
    weights = jax.tree.map(jnp.asarray, initial)
    zeros = jax.tree.map(jnp.zeros_like, weights)

    def timed(function: Callable[[Array], Array]) -> Callable[[Array], Callable[[], Array]]:
        def bind(points: Array) -> Callable[[], Array]:
            on_device = jnp.asarray(points)
            return lambda: jax.block_until_ready(function(on_device))

        return bind

    return Peer(
        loss=timed(partial(jax.jit(loss), weights)),
        training_step=timed(partial(adam_step, (weights, zeros, zeros))),
        inference=timed(partial(jax.jit(partial(network, jnp.tanh)), weights)),
    )
