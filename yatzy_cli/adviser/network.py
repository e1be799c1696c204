"""A small neural network, for what the exact tables miss."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from yatzy_cli.adviser.throws import Array

_BATCH = 256
_DECAY = 0.1  # Without it the network is rough, and the advice seeks out its errors.
Weights = list[Array]  # This is each layer's matrix, and then its bias.
# It gives the slope of the loss, from the outputs and the rows that they are for.
Slope = Callable[[Array, Array], Array]


def blank(sizes: Sequence[int], random: "np.random.Generator") -> Weights:
    """Return a network that answers 0 to everything, until it is trained."""
    weights = []
    for layer, (before, after) in enumerate(pairwise(sizes), 2):
        spread = (layer < len(sizes)) / np.sqrt(before)
        weights += [random.normal(0, spread, (before, after)).astype(np.float32), np.zeros(after, np.float32)]
    return weights


def _activations(weights: Weights, features: Array) -> list[Array]:
    layers = [features]
    for matrix, bias in zip(weights[::2], weights[1::2], strict=True):
        layer = layers[-1] @ matrix
        layer += bias
        layers.append(layer if bias is weights[-1] else np.maximum(layer, 0, out=layer))
    return layers


def predict(weights: Weights, features: Array) -> Array:
    return _activations(weights, features)[-1]


def train(
    weights: Weights, features: Array, slope: Slope, steps: int, rate: float, random: "np.random.Generator"
) -> None:
    """Train the weights in place, with Adam. The rate rises quickly, and then falls to nothing."""
    means, squares = ([np.zeros_like(weight) for weight in weights] for _moment in range(2))
    for step in range(1, steps + 1):
        batch = random.integers(len(features), size=_BATCH)
        layers = _activations(weights, features[batch])
        error = slope(layers[-1], batch) / _BATCH
        gradients: Weights = []
        for matrix, layer in zip(weights[-2::-2], layers[-2::-1], strict=True):
            gradients[:0] = [layer.T @ error, error.sum(axis=0)]
            error = (error @ matrix.T) * (layer > 0)
        size = rate * min(step / 100, 1 - step / (steps + 1)) * (1 - 0.99**step) ** 0.5
        for weight, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            weight -= size * (mean / (np.sqrt(square) + 1e-7) + _DECAY * weight)
    for weight in weights:
        weight[abs(weight) < 1e-12] = 0  # Numbers that have decayed almost to nothing are slow to multiply.
