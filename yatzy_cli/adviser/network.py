"""This module holds a small neural network, for what the exact tables miss."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from yatzy_cli.adviser.throws import Array

_BATCH = 256
_DECAY = 0.1  # Without it the network is rough, and the advice seeks out its errors.
_WARM_UP_STEPS = 100
# Adam keeps running means of the gradients and of their squares. Each step moves them so far towards the new value.
_MEAN_RATE = 0.1
_SQUARE_RATE = 0.01
_NEGLIGIBLE_WEIGHT = 1e-12

Weights = list[Array]  # This is each layer's matrix, and then its bias.
# It gives the slope of the loss, from the outputs and the rows of the features that they are for.
Slope = Callable[[Array, Array], Array]


def untrained(sizes: Sequence[int], random: "np.random.Generator") -> Weights:
    """Return a network that answers 0 to everything. `sizes` has the width of each layer, the inputs first."""
    weights = []
    layers = list(pairwise(sizes))
    for number, (inputs, outputs) in enumerate(layers, 1):
        is_last = number == len(layers)
        spread = 0.0 if is_last else 1 / np.sqrt(inputs)
        matrix = random.normal(0, spread, (inputs, outputs)).astype(np.float32)
        weights += [matrix, np.zeros(outputs, np.float32)]
    return weights


def _activations(weights: Weights, features: Array) -> list[Array]:
    """Return the values in every layer, from the features to the outputs. Only the outputs can be negative."""
    layers = [features]
    for matrix, bias in zip(weights[::2], weights[1::2], strict=True):
        layer = layers[-1] @ matrix
        layer += bias
        is_hidden = bias is not weights[-1]
        if is_hidden:
            np.maximum(layer, 0, out=layer)
        layers.append(layer)
    return layers


def predict(weights: Weights, features: Array) -> Array:
    """Return a row of outputs for each row of features."""
    return _activations(weights, features)[-1]


def _gradients(weights: Weights, layers: list[Array], error: Array) -> Weights:
    """Return the gradient of each of the weights, by passing the outputs' error back through the layers."""
    matrices = weights[::2]
    gradients: Weights = []
    for matrix, inputs in zip(reversed(matrices), reversed(layers[:-1]), strict=True):
        gradients = [inputs.T @ error, error.sum(axis=0), *gradients]
        is_active = inputs > 0
        error = (error @ matrix.T) * is_active
    return gradients


def train(
    weights: Weights, features: Array, slope: Slope, steps: int, rate: float, random: "np.random.Generator"
) -> None:
    """Train the weights in place, with Adam. The learning rate rises quickly towards `rate`, and then falls to nothing.

    `features` has a row for each example, and `slope` says how the loss changes with the outputs for some of those.
    """
    means = [np.zeros_like(weight) for weight in weights]
    squares = [np.zeros_like(weight) for weight in weights]
    for step in range(1, steps + 1):
        batch = random.integers(len(features), size=_BATCH)
        layers = _activations(weights, features[batch])
        gradients = _gradients(weights, layers, slope(layers[-1], batch) / _BATCH)
        rise_and_fall = min(step / _WARM_UP_STEPS, 1 - step / (steps + 1))
        bias_correction = (1 - (1 - _SQUARE_RATE) ** step) ** 0.5
        step_size = rate * rise_and_fall * bias_correction
        for weight, gradient, mean, square in zip(weights, gradients, means, squares, strict=True):
            mean += _MEAN_RATE * (gradient - mean)
            square += _SQUARE_RATE * (gradient * gradient - square)
            # The 1e-7 only prevents a division by 0.
            weight -= step_size * (mean / (np.sqrt(square) + 1e-7) + _DECAY * weight)
    for weight in weights:
        # Numbers that have decayed almost to nothing are slow to multiply.
        weight[abs(weight) < _NEGLIGIBLE_WEIGHT] = 0
