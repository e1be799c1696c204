"""A small neural network, for the part of a card's worth that one-column values miss."""

from itertools import pairwise

import numpy as np

from yatzy_cli.adviser.throws import Array

_HIDDEN = (96, 48)
_SCALE = 30  # points for an output of 1
_BATCH = 256
_DECAY = 0.1  # Without it the network is rough, and the advice seeks out its errors.
Weights = list[Array]  # each layer's matrix, and then its bias


def blank(inputs: int, random: "np.random.Generator") -> Weights:
    """It answers 0 to everything, until it is trained."""
    weights = []
    for before, after in pairwise((inputs, *_HIDDEN, 1)):
        weights += [
            random.normal(0, (after > 1) / np.sqrt(before), (before, after)).astype(np.float32),
            np.zeros(after, np.float32),
        ]
    return weights


def _activations(weights: Weights, features: Array) -> list[Array]:
    layers = [features]
    for matrix, bias in zip(weights[::2], weights[1::2], strict=True):
        layer = layers[-1] @ matrix
        layer += bias
        layers.append(np.maximum(layer, 0, out=layer) if len(bias) > 1 else layer)
    return layers


def predict(weights: Weights, features: Array) -> Array:
    return _SCALE * _activations(weights, features)[-1][:, 0]


def train(
    weights: Weights, features: Array, targets: Array, steps: int, rate: float, random: "np.random.Generator"
) -> None:
    """Least squares with Adam, in place. The rate rises quickly, and then falls to nothing."""
    means, squares = ([np.zeros_like(weight) for weight in weights] for _moment in range(2))
    for step in range(1, steps + 1):
        batch = random.integers(len(features), size=_BATCH)
        layers = _activations(weights, features[batch])
        error = (layers[-1] - targets[batch, None] / _SCALE) / _BATCH
        gradients: Weights = []
        for matrix, layer in zip(weights[-2::-2], layers[-2::-1], strict=True):
            gradients[:0] = [layer.T @ error, error.sum(axis=0)]
            error = (error @ matrix.T) * (layer > 0)
        size = rate * min(step / 100, 1 - step / (steps + 1)) * (1 - 0.99**step) ** 0.5
        for weight, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient - square)
            weight -= size * (mean / (np.sqrt(square) + 1e-7) + _DECAY * weight)
