"""Options as a tree of tokens, so that what they share is scored once."""

from collections.abc import Sequence

import numpy as np

ROOT = 0


class TokenTree:
    """The root stands for the last token of the context. A parent's number is always below its children's."""

    def __init__(self, paths: Sequence[Sequence[int]], given: Sequence[int]) -> None:
        """Each option has a path. Every path continues the context, and so does `given`, the rest of the prompt."""
        self.tokens, self.parents, self.depths = [-1], [-1], [0]
        self.children: list[dict[int, int]] = [{}]
        self.options_at: dict[int, list[int]] = {}
        self.ends = np.array([self._insert(path) for path in paths], dtype=int)
        for option, end in enumerate(self.ends.tolist()):
            self.options_at.setdefault(end, []).append(option)

        # Tokens of the prompt itself cost nothing. They are here only because some option merges with them.
        self.free: set[int] = set()
        node: int | None = ROOT
        for token in given:
            if (node := self.children[node].get(token)) is None:
                break
            self.free.add(node)

        depths = np.array(self.depths)
        self.depth = max(self.depths)
        self._levels = [np.flatnonzero(depths == depth) for depth in range(self.depth, 0, -1)]
        self._parents = np.array(self.parents)

    def best_below(self, option_values: np.ndarray) -> np.ndarray:
        """For each node, the highest value among the options that pass through it."""
        return self._gathered(np.maximum, -np.inf, option_values)

    def sum_below(self, option_values: np.ndarray) -> np.ndarray:
        return self._gathered(np.add, 0.0, option_values)

    def _gathered(self, combine: np.ufunc, nothing: float, option_values: np.ndarray) -> np.ndarray:
        values = np.full(len(self.tokens), nothing)
        combine.at(values, self.ends, option_values)
        for level in self._levels:
            combine.at(values, self._parents[level], values[level])
        return values

    def lineage(self, node: int) -> list[int]:
        """The node and its ancestors, without the root."""
        nodes = []
        while node != ROOT:
            nodes.append(node)
            node = self.parents[node]
        return nodes

    def _insert(self, path: Sequence[int]) -> int:
        node = ROOT
        for token in path:
            if token not in self.children[node]:
                self.children[node][token] = len(self.tokens)
                self.tokens.append(token)
                self.parents.append(node)
                self.depths.append(self.depths[node] + 1)
                self.children.append({})
            node = self.children[node][token]
        return node
