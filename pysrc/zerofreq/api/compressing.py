"""Compressed files, and other codes to set beside them."""

from zerofreq.analysis import sizes
from zerofreq.coding import codec
from zerofreq.coding.training import AnyModel, make_model, settings_for
from zerofreq.errors import ZerofreqError
from zerofreq.work import Watcher, finish


def compress(
    content: str | bytes,
    model: AnyModel | None = None,
    *,
    progress: Watcher | None = None,
    **settings: object,
) -> bytes:
    """A compressed file. With no model, an adaptive one is made from the settings."""
    return itemise(content, model, progress=progress, **settings).data


def itemise(
    content: str | bytes,
    model: AnyModel | None = None,
    *,
    progress: Watcher | None = None,
    **settings: object,
) -> codec.Compressed:
    """As `compress`, with what each part of the file costs."""
    if model and settings:
        raise ZerofreqError("A model has its own settings. Give them to train, not to compress.")
    original, form = codec.as_original(content)
    model = model or finish(make_model("", settings_for("", settings)))
    return finish(codec.compress(original, model, form), progress)


def decompress(
    data: bytes, model: AnyModel | str | None = None, *, progress: Watcher | None = None
) -> str | bytes:
    """What was compressed. If that took a training text, give it, or any model trained on it."""
    return codec.as_given(*finish(codec.decompress(data, model), progress))


def baselines(content: str | bytes, *, progress: Watcher | None = None) -> dict[str, int]:
    """The size in bytes under gzip, bzip2, xz and, where Python has it, zstd."""
    return finish(sizes.baselines(codec.as_original(content)[0]), progress)


def huffman(model: AnyModel, text: str, *, progress: Watcher | None = None) -> sizes.Huffman:
    """The lengths that the tokens would have in Huffman codes for the same model."""
    return finish(sizes.huffman(model, finish(model.read(text), progress)), progress)
