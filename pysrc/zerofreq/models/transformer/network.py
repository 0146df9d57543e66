"""The forward pass: from tokens to a score for every token that could follow each.

It is the decoder of Vaswani et al. (2017) as Llama (Touvron et al., 2023) has it. Each token is a
vector, to which every layer adds twice: what attention fetches from earlier tokens, and what a
small network makes of the result. `rounded` and `on_grid` change next to nothing; they are what
makes every machine agree (see exact.py). The order of operations is part of the file format.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from math import sqrt
from typing import NamedTuple

import numpy as np

from zerofreq.models.transformer import exact
from zerofreq.models.transformer.exact import Array, on_grid, rounded
from zerofreq.models.transformer.machine import Machine, Steps
from zerofreq.models.transformer.weights import Layer, Matrix, Weights

AT_ONCE = 32  # tokens, so that their scores or gates stay in the processor's cache
LOGITS_AT_ONCE = 6144  # about a layer's work


class Run(NamedTuple):
    """Neighbouring tokens of a text, and the keys and values of those before, which they extend."""

    ids: Sequence[int]
    start: int
    keys: Array  # by layer, head and position
    values: Array
    attention: list[Array] | None = None  # if given, a lone token's, from every head


class Network:
    def __init__(self, weights: Weights, machine: Machine) -> None:
        self.weights, self.shape, self.machine = weights, weights.shape, machine
        cos, sin = exact.turns(self.shape.base, self.shape.head_size, self.shape.window)
        self.cos, self.sin = np.hstack([cos, cos]), np.hstack([-sin, sin])

    def read(self, runs: Sequence[Run]) -> Steps[Array]:
        """The last layer's vector for each token. It pauses after every layer."""
        x = self.weights.embedding.rows([token for run in runs for token in run.ids])
        positions = np.array([run.start + i for run in runs for i in range(len(run.ids))])
        for depth, layer in enumerate(self.weights.layers):
            with self.machine.working():
                heads = self.machine.by_rows(partial(self.heads, layer), x, positions)
                fetched = self.attention(heads, depth, runs)
                x = self.machine.by_rows(partial(self.added, layer), x, fetched)
            yield
        return self.normal(x, self.weights.final_gain)

    def heads(self, layer: Layer, x: Array, positions: Array) -> Array:
        """Each token asks queries, here over √d, and offers keys and values to later ones."""
        heads = self.linear(self.normal(x, layer.attention_gain), layer.query_key_value)
        heads = heads.reshape(len(x), -1, self.shape.head_size)
        heads[:, : self.shape.heads] /= sqrt(self.shape.head_size)
        queries_and_keys, values = np.split(heads, [-self.shape.key_heads], axis=1)
        queries_and_keys[:] = rounded(self.rotated(queries_and_keys, positions), exact.KEY_BITS)
        values[:] = on_grid(values, layer.value_grid)
        return heads

    def attention(self, heads: Array, depth: int, runs: Sequence[Run]) -> Array:
        """What each token's queries fetch. Its keys and values join those of its text."""
        asking, offering = self.shape.heads, self.shape.key_heads
        queries, keys, values = np.split(heads, [asking, asking + offering], axis=1)
        pieces = list(_in_pieces(runs))
        for run, rows, new in pieces:
            run.keys[depth, :, new] = keys[rows].swapaxes(0, 1)
            run.values[depth, :, new] = values[rows].swapaxes(0, 1)

        def fetch(piece: tuple[Run, slice, slice]) -> Array:
            run, rows, new = piece
            k, v = run.keys[depth, :, : new.stop], run.values[depth, :, : new.stop]
            return self.attend(queries[rows], k, v, run.attention)

        return np.concatenate(self.machine.map(fetch, pieces))

    def attend(
        self, queries: Array, keys: Array, values: Array, noted: list[Array] | None
    ) -> Array:
        """softmax(Q Kᵀ) V, where several heads share keys. No token sees a later one."""
        count, (groups, length, size) = len(queries), keys.shape
        queries = queries.swapaxes(0, 1).reshape(groups, -1, size)
        scores = self.machine.dot(queries, keys).reshape(-1, count, length)
        if count > 1:
            np.copyto(scores[..., -count:], -np.inf, where=~np.tri(count, dtype=bool))
        weights = exact.attention_weights(scores)
        total = weights @ np.ones((length, 1))
        if noted is not None:
            noted.extend(weights[:, -1] / total[:, -1])
        fetched = self.machine.dot(weights.reshape(groups, -1, length), values.mT)
        mean: Array = fetched.reshape(-1, count, size) / total
        return mean.swapaxes(0, 1).reshape(count, -1)

    def added(self, layer: Layer, x: Array, fetched: Array) -> Array:
        """The layer's two additions to each token's vector."""
        x = x + self.linear(fetched, layer.output)
        x += self.feed_forward(self.normal(x, layer.feed_forward_gain), layer)
        return x

    def logits(self, x: Array, logits: Array) -> Steps[None]:
        """Fill in how well each vector matches each token of the vocabulary."""
        for first in range(0, self.shape.vocabulary, LOGITS_AT_ONCE):
            some = slice(first, first + LOGITS_AT_ONCE)
            with self.machine.working():
                self.linear(x, self.weights.unembedding.part(some), logits[:, some])
            yield

    def rotated(self, x: Array, positions: Array) -> Array:
        """Pairs of numbers turn with position, so that a query · key depends on their distance."""
        turned: Array = x * self.cos[positions, None]
        turned += np.roll(x, x.shape[-1] // 2, axis=-1) * self.sin[positions, None]
        return turned

    def feed_forward(self, x: Array, layer: Layer) -> Array:
        """SwiGLU: one half of a wide layer opens gates for the other."""
        wide = self.linear(x, layer.gate_up)
        gate, up = wide[:, : self.shape.inner], wide[:, self.shape.inner :]
        for first in range(0, len(x), AT_ONCE):
            some = slice(first, first + AT_ONCE)
            up[some] *= exact.sigmoid(gate[some]) * gate[some]
        return self.linear(up, layer.down)

    def normal(self, x: Array, gain: Array) -> Array:
        """RMSNorm: each vector over its root mean square."""
        scaled: Array = x / np.sqrt(exact.squares(x) / self.shape.width + self.shape.epsilon) * gain
        return scaled

    def linear(self, x: Array, matrix: Matrix, out: Array | None = None) -> Array:
        """x Wᵀ."""
        product = self.machine.dot(rounded(x, matrix.input_bits), matrix.whole, out)
        product *= matrix.steps
        return product


def _in_pieces(runs: Sequence[Run]) -> Iterator[tuple[Run, slice, slice]]:
    """A few tokens at a time: their run, their rows of the batch, and their positions."""
    row = 0
    for run in runs:
        for first in range(0, len(run.ids), AT_ONCE):
            count = min(AT_ONCE, len(run.ids) - first)
            start = run.start + first
            yield run, slice(row, row := row + count), slice(start, start + count)
