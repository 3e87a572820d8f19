"""A softmax over the options of each choice, such as the replies of a thread."""
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
Features = dict[str, float]
Table = dict[str, Features]  # The weights in each column.


@dataclass
class Choice:
    options: list[Features]
    right: list[bool]
    weight: float = 1


class Choices:
    """Many choices as arrays, with their options one after another."""

    def __init__(self, choices: list[Choice], names: list[str]) -> None:
        sizes = [len(choice.options) for choice in choices]
        self.starts = np.cumsum([0, *sizes[:-1]])
        self.owner = np.repeat(np.arange(len(choices)), sizes)
        self.values = np.array([[option.get(name, 0) for name in names] for one in choices for option in one.options])
        self.right = np.array([right for choice in choices for right in choice.right])
        self.weights = np.array([choice.weight for choice in choices])

    def normalised(self, odds: Vector) -> Vector:
        shares: Vector = odds / np.add.reduceat(odds, self.starts)[self.owner]
        return shares

    def probabilities(self, weights: Vector) -> Vector:
        return self.normalised(np.exp(self.values @ weights))


def feature_names(choices: list[Choice]) -> list[str]:
    return sorted({name for choice in choices for option in choice.options for name in option})


def fit(choices: list[Choice], names: list[str], ridge: float) -> Vector:
    """Makes a right option as likely as can be, by Newton's method. `ridge` pulls each weight towards 0."""
    data = Choices([choice for choice in choices if any(choice.right)], names)
    counts = data.weights[data.owner]
    weights = np.zeros(len(names))
    for _ in range(15):
        drawn = data.probabilities(weights)
        wanted = data.normalised(drawn * data.right)
        gradient = (counts * (drawn - wanted)) @ data.values + ridge * weights
        centred = data.values - np.add.reduceat(data.values * drawn[:, None], data.starts)[data.owner]
        curvature = (centred * (counts * drawn)[:, None]).T @ centred + ridge * np.eye(len(names))
        weights -= 0.8 * np.linalg.solve(curvature, gradient)
    return weights
