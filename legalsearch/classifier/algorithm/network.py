"""The network's upper layers, shared by all descriptors: from evidence to a probability."""

from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from legalsearch.classifier.algorithm.sparse import Floats

_HIDDEN = (96, 48)
_EPOCHS = 6
_FEWEST_STEPS = 300
_BATCH = 512
_RATE = 0.006


class Network(NamedTuple):
    mean: Floats
    spread: Floats
    limits: Floats  # of each input in training: beyond them the network would only guess
    parameters: Floats

    @classmethod
    def learn(cls, inputs: Floats, right: Floats, seed: int) -> Self:
        """Minimises the log loss, so that outputs are calibrated, with AdamW."""
        random = np.random.default_rng(seed)
        size = sum((rows + 1) * columns for rows, columns in _shapes(inputs.shape[1]))
        mean, spread = inputs.mean(0, np.float64), inputs[:: 1 + len(inputs) // 50_000].std(0)
        limits = np.stack([inputs.min(0), inputs.max(0)])
        self = cls(mean.astype(np.float32), spread + 0.05, limits, np.zeros(size, np.float32))
        layers = self._layers(self.parameters)
        for weights, _ in layers:
            weights[:] = random.normal(0, len(weights) ** -0.5, weights.shape)
        gradient, speed, energy = np.zeros((3, size), np.float32)
        slopes = self._layers(gradient)
        steps = max(_FEWEST_STEPS, _EPOCHS * len(inputs) // _BATCH)
        # A network that learns few examples by heart is surer than it should be.
        decay = min(max(5000 / len(inputs), 0.05), 10)
        for step in range(1, steps + 1):
            batch = random.integers(len(inputs), size=_BATCH)
            *below, logits = self._forward(inputs[batch])
            error = (probability(logits) - right[batch, None]) / _BATCH
            for at in reversed(range(len(layers))):
                np.matmul(below[at].T, error, out=slopes[at][0])
                error.sum(0, out=slopes[at][1])
                if at:
                    error = np.dot(error, layers[at][0].T) * (below[at] > 0)
            speed += 0.1 * (gradient - speed)
            energy += 0.01 * (gradient**2 - energy)
            move = speed / (1 - 0.9**step) / (np.sqrt(energy / (1 - 0.99**step)) + 1e-8)
            self.parameters[:] -= _RATE * (1 - step / steps) * (move + decay * self.parameters)
        return self

    def logits(self, inputs: Floats) -> Floats:
        parts = np.array_split(inputs, 1 + len(inputs) // (4 * _BATCH))
        return np.concatenate([self._forward(part.clip(*self.limits))[-1][:, 0] for part in parts])

    def _forward(self, inputs: Floats) -> list[Floats]:
        *hidden, (last, last_bias) = self._layers(self.parameters)
        outputs = [(inputs - self.mean) / self.spread]
        for weights, bias in hidden:
            outputs.append(np.maximum(outputs[-1] @ weights + bias, 0))
        return [*outputs, outputs[-1] @ last + last_bias]

    def _layers(self, flat: Floats) -> list[tuple[Floats, Floats]]:
        """Views of each layer's weights and biases."""
        layers, at = [], 0
        for rows, columns in _shapes(len(self.mean)):
            table = flat[at : at + (rows + 1) * columns].reshape(rows + 1, columns)
            layers.append((table[:-1], table[-1]))
            at += table.size
        return layers


def probability(logits: Floats) -> Floats:
    return (0.5 + 0.5 * np.tanh(logits / 2)).astype(np.float32, copy=False)


def _shapes(inputs: int) -> list[tuple[int, int]]:
    return list(pairwise((inputs, *_HIDDEN, 1)))
