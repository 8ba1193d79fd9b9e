"""What a large pool of examples says should come next.

A prompt holds a handful of examples. The other thousands still know that their authors' "rag" is the cloth, and that a
plan which has turned a tap on goes on to turn it off. A small network learns that in about a minute.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from ..core.fitting import Schedule, fit
from ..core.tensor_cache import cached_tensors
from .habit_inputs import ENDINGS, Inputs, Lesson, Vocabulary
from .say import DONE, Say

_EPOCHS, _BATCH, _MOST_STEPS = 16, 64, 3000
_VERSION = 1  # Of the inputs and the forward pass. Habits on disk from another are not used.
_WIDTH, _WORD_WIDTH, _WINDOW = 192, 32, 11
_RECENT = 3
_DROPOUT = 0.15
_MEANING_GAIN = 10.0  # A unit vector has components too small to learn from quickly.
_GATE_GAIN = 4.0


class Habits(nn.Module):
    """p(next step | request, scene, steps so far)."""

    def __init__(self, vocabulary: Vocabulary, meaning_size: int) -> None:
        super().__init__()
        self._vocabulary = vocabulary
        self.terms = nn.EmbeddingBag(vocabulary.request_size, _WIDTH, mode="sum", padding_idx=0)
        self.meaning = nn.Linear(meaning_size, _WIDTH)
        self.skill_terms = nn.Parameter(0.05 * torch.randn(_RECENT + 2, vocabulary.contains.shape[1], _WIDTH))
        self.words = nn.Embedding(vocabulary.request_size, _WORD_WIDTH, padding_idx=0)
        self.phrases = nn.Conv1d(_WORD_WIDTH, 2 * _WORD_WIDTH, _WINDOW, padding="same")
        self.query = nn.Linear(_WIDTH, 2 * _WORD_WIDTH + 4)
        self.attended = nn.Linear(2 * _WORD_WIDTH, _WIDTH)
        self.mix = nn.Sequential(nn.GELU(), nn.Dropout(_DROPOUT), nn.Linear(_WIDTH, _WIDTH), nn.GELU())
        self.gates = nn.Linear(_WIDTH, _RECENT + 5)
        self.endings = nn.Parameter(torch.zeros(len(ENDINGS), _WIDTH))
        self.bias = nn.Parameter(torch.zeros(vocabulary.option_count))
        nn.init.normal_(self.terms.weight, std=0.02)
        self.words.weight.data *= 0.2

    def learn(self, lessons: Sequence[Lesson], meanings: Tensor) -> None:
        everything = self._vocabulary.encode(lessons)

        def loss(chosen: Tensor) -> Tensor:
            inputs = Inputs(*(tensor[chosen] for tensor in everything))
            return nn.functional.cross_entropy(self(inputs, meanings[chosen]), inputs.steps[inputs.steps >= 0])

        fit(self, loss, len(lessons), _schedule(len(lessons)))

    @torch.inference_mode()
    def following(self, request: str, scene: str, meaning: Tensor, steps: Sequence[int]) -> Say:
        logits = self(self._vocabulary.encode([Lesson(request, scene, [*steps, DONE])]), meaning[None])[-1]
        return dict(zip([*range(len(logits) - len(ENDINGS)), *ENDINGS], logits.softmax(0).tolist(), strict=True))

    def forward(self, inputs: Inputs, meaning: Tensor) -> Tensor:
        """Logits for each step that is not padding, given those before it."""
        rows, columns = (inputs.steps >= 0).nonzero(as_tuple=True)
        options = len(self.bias)
        earlier = nn.functional.pad(inputs.steps[:, : int(columns.max())].clamp(min=0), (_RECENT, 0), value=options - 1)
        recent = [earlier[rows, columns + _RECENT - back] for back in range(1, _RECENT + 1)]
        taken = self._counts(earlier[:, _RECENT - 1 :, None]).cumsum(1)[rows, columns]

        contains = self._vocabulary.contains
        vectors = [contains @ each for each in self.skill_terms]
        hidden = _pick(self.terms(self._dropped(inputs.terms)) + self.meaning(_MEANING_GAIN * meaning), rows)
        hidden = hidden + taken @ vectors[_RECENT] + sum(map(_pick, vectors[:_RECENT], recent, strict=True))
        phrase, pointed = self._attend(inputs, hidden, rows, recent, taken)
        hidden = self.mix(hidden + self.attended(phrase))

        # How much of each option's text is also in the request, the scene and the earlier steps. What is learned
        # about these carries over to things that are seldom in the pool, and to rooms that never are.
        distinct, places = torch.stack(recent).unique(return_inverse=True)
        alike = self._vocabulary.options_named(contains.index_select(0, distinct).to_dense())[places]
        echoes = [*inputs.shared[rows].unbind(1), pointed, taken.clamp(max=1), *alike]
        copied = sum(_GATE_GAIN * gate[:, None] * echo for gate, echo in zip(self.gates(hidden).T, echoes, strict=True))
        return hidden @ torch.cat([vectors[-1][: -len(ENDINGS)], self.endings]).T + self.bias + copied

    def _attend(
        self, inputs: Inputs, hidden: Tensor, rows: Tensor, recent: list[Tensor], taken: Tensor
    ) -> tuple[Tensor, Tensor]:
        """For each step, the part of the request that it is about: as a vector, and as the options named there."""
        real = inputs.words[..., 0] > 0
        length = int(real.sum(1).max())
        words = self.words(self._dropped(inputs.words[:, :length])).sum(2)
        phrases = _pick(nn.functional.gelu(self.phrases(words.transpose(1, 2))).transpose(1, 2), rows)
        named = inputs.named[rows, :length]
        just_named = self._naming(self._counts(torch.stack(recent[:2], dim=1))).gather(1, named)
        progress = [
            just_named,
            just_named.cumsum(1).clamp(max=1),
            self._naming(taken).gather(1, named).clamp(max=1),
            torch.arange(length).expand_as(named) / _WINDOW,
        ]
        keys = torch.cat([phrases, _GATE_GAIN * torch.stack(progress, dim=2)], dim=2)
        scores = (keys * self.query(nn.functional.gelu(hidden))[:, None]).sum(2) / 2
        attention = scores.masked_fill(~real[rows, :length], -torch.inf).softmax(1)
        on_terms = torch.zeros(len(rows), self.skill_terms.shape[1] + 1).scatter_add(1, named, attention)[:, :-1]
        return (attention[..., None] * phrases).sum(1), _GATE_GAIN * self._vocabulary.options_named(on_terms)

    def _counts(self, options: Tensor) -> Tensor:
        """How often each option is in the last dimension."""
        return torch.zeros(*options.shape[:-1], len(self.bias)).scatter_(-1, options, 1.0, reduce="add")

    def _naming(self, counts: Tensor) -> Tensor:
        """For each of the skills' terms, and last for none, how much it says of the options counted."""
        return _GATE_GAIN * nn.functional.pad(self._vocabulary.terms_naming(counts), (0, 1))

    def _dropped(self, terms: Tensor) -> Tensor:
        return terms * (torch.rand(terms.shape) > _DROPOUT) if self.training else terms


def _pick(table: Tensor, rows: Tensor) -> Tensor:
    """As `table[rows]`, whose gradient threads add up in any order, so that no two trainings would end alike."""
    return table.index_select(0, rows)


def _schedule(lesson_count: int) -> Schedule:
    steps = min(_EPOCHS * lesson_count // _BATCH, _MOST_STEPS)
    return Schedule(steps, _BATCH, learning_rate=6e-3, weight_decay=0.05, ema_decay=0.99)


def learned_habits(skills: Sequence[str], lessons: Sequence[Lesson], meanings: Tensor, encoder: object) -> Habits:
    """They are seeded, and kept on disk. `encoder` says what gave the `meanings`."""
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        habits = Habits(Vocabulary(skills, lessons), meanings.shape[1])

        def learn() -> dict[str, Tensor]:
            habits.learn(lessons, meanings)
            return habits.state_dict()

        habits.load_state_dict(
            cached_tensors("habits", (_VERSION, repr(habits), _schedule(len(lessons)), skills, lessons, encoder), learn)
        )
    return habits.eval()
