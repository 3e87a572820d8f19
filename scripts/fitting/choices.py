"""A softmax over the options of each choice, such as the replies of a thread."""
from collections.abc import Collection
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
    _values: Vector | None = None

    def values(self, names: list[str]) -> Vector:
        """A row for each option. It is kept, so `names` must not change."""
        if self._values is None:
            self._values = np.array([[option.get(name, 0) for name in names] for option in self.options], float)
        return self._values


class Choices:
    """Many choices as arrays, with their options one after another."""

    def __init__(self, choices: list[Choice], names: list[str]) -> None:
        sizes = [len(choice.options) for choice in choices]
        self.starts = np.cumsum([0, *sizes[:-1]])
        self.owner = np.repeat(np.arange(len(choices)), sizes)
        self.values = np.concatenate([choice.values(names) for choice in choices])
        self.right = np.array([right for choice in choices for right in choice.right])
        self.weights = np.array([choice.weight for choice in choices])

    def normalised(self, odds: Vector) -> Vector:
        shares: Vector = odds / np.add.reduceat(odds, self.starts)[self.owner]
        return shares

    def probabilities(self, weights: Vector) -> Vector:
        return self.normalised(np.exp(self.values @ weights))


def feature_names(choices: list[Choice]) -> list[str]:
    return sorted({name for choice in choices for option in choice.options for name in option})


def fit(choices: list[Choice], names: list[str], ridge: float, fixed: Features | None = None,
        non_negative: Collection[str] = (), unreachable: float = 0) -> Vector:
    """Makes a right option as likely as can be, by Newton's method.

    `ridge` pulls each weight towards 0. A choice counts half if its right options get the probability `unreachable`,
    so that labels which no feature explains do not flatten the weights.
    """
    data = Choices([choice for choice in choices if any(choice.right)], names)
    fixed = fixed or {}
    weights = np.array([fixed.get(name, 0.0) for name in names])
    is_free = np.array([name not in fixed for name in names])
    floor = np.array([0 if name in non_negative else -np.inf for name in names])
    for _ in range(15):
        drawn = data.probabilities(weights)
        wanted = data.normalised(drawn * data.right)
        reached = np.add.reduceat(drawn * data.right, data.starts)
        counts = (data.weights * reached / (reached + unreachable))[data.owner]
        gradient = (counts * (drawn - wanted)) @ data.values + ridge * weights
        centred = data.values - np.add.reduceat(data.values * drawn[:, None], data.starts)[data.owner]
        curvature = (centred * (counts * drawn)[:, None]).T @ centred + ridge * np.eye(len(names))
        moving = is_free & ((weights > floor) | (gradient < 0))
        weights[moving] -= 0.8 * np.linalg.solve(curvature[np.ix_(moving, moving)], gradient[moving])
        weights = np.maximum(weights, floor)
    return weights
