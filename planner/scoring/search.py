"""Exact best-first search of a token tree.

Log-probability only falls along a path, so a node's score plus the best log-weight below it bounds every
option below it. The search ends when no unexpanded node's bound comes within `margin` of the best option.
"""

import heapq
import math
from collections.abc import Callable, Mapping

import numpy as np

from .token_tree import ROOT, TokenTree

Expander = Callable[[list[int]], dict[int, float]]
"""One pass of the model over nodes, parents first. Gives the log-probability of each of their children's tokens."""

# A pass over a few tokens costs about as much as over one, since both read every weight. So each pass is filled
# with guesses. The size doubles, so that a flat distribution takes a few large passes instead of many small ones.
FIRST_PASS_NODES, LARGEST_PASS_NODES = 24, 512


def search(
    tree: TokenTree,
    log_weights: np.ndarray,
    margin: float,
    expand: Expander,
    hunches: np.ndarray,
    lifts: Mapping[int, float],
) -> dict[int, float]:
    """The log-probability of each option whose score + log-weight is within `margin` of the best.

    `hunches` are positive, and larger for options that seem likelier, and `lifts` are factors for tokens that do.
    They only set the order of the work.
    """
    ceilings, masses = tree.best_below(log_weights), tree.sum_below(hunches)

    def divide(node: int) -> dict[int, float]:
        shares = {child: masses[child] * lifts.get(token, 1) for token, child in tree.children[node].items()}
        total = sum(shares.values())
        return {child: math.log(share / total) for child, share in shares.items()}

    scores, frontier, found = {ROOT: 0.0}, {ROOT}, dict.fromkeys(tree.options_at.get(ROOT, ()), 0.0)
    size = FIRST_PASS_NODES if math.isfinite(margin) else LARGEST_PASS_NODES
    while True:
        cutoff = max((score + log_weights[option] for option, score in found.items()), default=-math.inf) - margin
        frontier = {node for node in frontier if tree.children[node] and scores[node] + ceilings[node] >= cutoff}
        nodes = _most_promising(tree, {node: scores[node] for node in frontier}, ceilings, divide, cutoff, margin, size)
        if not nodes:
            return {option: score for option, score in found.items() if score + log_weights[option] >= cutoff}
        edges = expand(nodes)
        for child in sorted(edges):
            scores[child] = scores[tree.parents[child]] + (0.0 if child in tree.free else edges[child])
            found.update(dict.fromkeys(tree.options_at.get(child, ()), scores[child]))
        frontier = frontier.union(edges).difference(nodes)
        size = min(2 * size, LARGEST_PASS_NODES)


def _most_promising(
    tree: TokenTree,
    frontier: dict[int, float],
    ceilings: np.ndarray,
    divide: Callable[[int], dict[int, float]],
    cutoff: float,
    margin: float,
    size: int,
) -> list[int]:
    """Frontier nodes and their descendants, by how a node's log-probability is guessed to `divide`."""
    heap = [(-score - ceilings[node], node) for node, score in frontier.items() if ceilings[node] > -math.inf]
    heapq.heapify(heap)
    if not heap:
        return []
    costliest = math.log(size) - max(cutoff, -heap[0][0] - margin)
    chosen = []
    while heap and len(chosen) < size and heap[0][0] <= costliest:
        cost, node = heapq.heappop(heap)
        chosen.append(node)
        for child, guess in divide(node).items():
            if tree.children[child] and ceilings[child] > -math.inf:
                heapq.heappush(heap, (cost - guess + ceilings[node] - ceilings[child], child))
    return chosen
