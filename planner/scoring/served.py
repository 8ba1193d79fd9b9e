"""Scoring by an OpenAI-compatible server's plain completions, which continue the very prompt."""

import heapq
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np

from .remote import TOP_TOKENS, UNSEEN, RemoteScorer

_WIDEST_MARGIN = 14.0
_COUNTING = "one two three four five six", " seven"


class GreedyScorer(RemoteScorer):
    """For a server without log-probabilities. The option that the model's own words begin with has all of it."""

    scored_by = "constrained choice"

    def __init__(self, client: Any, model: str) -> None:
        """`client` is an `openai.OpenAI`, whose time-outs and retries hold."""
        super().__init__(model, [client.api_key])
        self._client, self._model = client, model

    def continues_text(self) -> bool:
        """Some servers wrap even a plain prompt in a chat template."""
        return self._choice(_COUNTING[0], max_tokens=1)["text"] == _COUNTING[1]

    def _scores(self, prompt: str, options: Sequence[str], weighing: np.ndarray, margin: float) -> np.ndarray:
        with self.speaking():
            written = self._choice(prompt, max_tokens=4 + max(map(len, options)) // 3)["text"] + "\n"
        scores = np.full(len(options), UNSEEN)
        if fitting := [option for option in options if written.startswith(option)]:
            scores[options.index(max(fitting, key=len))] = 0
        return scores

    def complete(self, prompt: str, stop: str, most_tokens: int) -> str:
        with self.speaking():
            written = self._choice(prompt, max_tokens=most_tokens, stop=[*{stop, "\n"}])["text"]
        return written.partition(stop)[0].partition("\n")[0]

    def _choice(self, prompt: str, **settings: Any) -> dict[str, Any]:
        body = {"model": self._model, "prompt": prompt, "temperature": 0, **settings}
        return self._client.post("/completions", body=body, cast_to=object)["choices"][0]


class CompletionScorer(GreedyScorer):
    """The options' texts are searched best first, with one call for each token. An option that leaves the server's
    likeliest tokens counts as unseen."""

    scored_by = "served log-probabilities"

    def continues_text(self) -> bool:
        following = self._following(_COUNTING[0])
        return max(following, key=following.__getitem__, default="") == _COUNTING[1]

    def _scores(self, prompt: str, options: Sequence[str], weighing: np.ndarray, margin: float) -> np.ndarray:
        scores = np.full(len(options), UNSEEN)
        heap, best, asked = [(-float(weighing.max()), 0.0, "", list(range(len(options))))], -math.inf, {}
        while heap and -heap[0][0] >= max(best - min(margin, _WIDEST_MARGIN), UNSEEN):
            _, score, written, under = heapq.heappop(heap)
            if written not in asked:
                with self.speaking():
                    asked[written] = self._following(prompt + written)
            for token, gain in asked[written].items():
                longer = written + token
                fitting = [index for index in under if options[index].startswith(longer)]
                for index in (index for index in fitting if options[index] == longer):
                    scores[index] = np.logaddexp(scores[index], score + gain)
                    best = max(best, scores[index] + weighing[index])
                if going_on := [index for index in fitting if options[index] != longer]:
                    heapq.heappush(heap, (-score - gain - weighing[going_on].max(), score + gain, longer, going_on))
        return scores

    def _following(self, text: str) -> dict[str, float]:
        """The likeliest next tokens. llama.cpp's own server lists them as a chat reply would."""
        given = self._choice(text, max_tokens=1, logprobs=TOP_TOKENS).get("logprobs") or {}
        if content := given.get("content"):
            pairs = [(each["token"], each["logprob"]) for each in content[0]["top_logprobs"]]
        else:
            pairs = (given.get("top_logprobs") or [{}])[0].items()
        following = defaultdict[str, float](lambda: -math.inf)
        for token, score in pairs:
            following[token] = float(np.logaddexp(following[token], score))
        return {token: score for token, score in following.items() if token}
