"""Any text or bytes to a compressed file, and back."""

import builtins
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from zlib import crc32

from zerofreq.coding.arithmetic import Decoder, Encoder
from zerofreq.compression import tokens
from zerofreq.compression.container import Form, Header, described_by, pack, unpack
from zerofreq.errors import DamagedFileError, ZerofreqError
from zerofreq.models.costs import Costs
from zerofreq.models.model import ByteCoder, Model, Spent
from zerofreq.models.training import make_model
from zerofreq.settings import Settings, checked
from zerofreq.text.files import as_exact_text, as_file, check_size, from_utf8, utf8
from zerofreq.work import Work

SOURCES = {
    "text": "training text",
    "counts": "table",
    "probabilities": "table",
    "arpa": "model in an ARPA file",
    "function": "function",
}


@dataclass(frozen=True)
class Compressed:
    """A file, itemised. `parts` are in bits, and add up to 8 times the file's length.

    `waste` is the part of `tokens` that a model loses by summing to less than 1. A `stored` file
    holds the original as it is, because an adaptive model could not make it any smaller.
    """

    data: builtins.bytes = field(repr=False)
    original: int
    bytes: int
    coded: int  # the bytes after the header
    parts: dict[str, float]
    waste: float
    stored: bool
    needs_training_text: bool


def compress(
    original: bytes, model: Model, form: Form = Form.TEXT, costs: Costs | None = None
) -> Work[Compressed]:
    """`costs` saves scoring the text again, if this model has done so."""
    check_size(len(original), "The text")
    fingerprint, encoder = _fingerprint(model), Encoder()
    if isinstance(model, ByteCoder):
        spent = yield from model.encode(encoder, original)
    else:
        spent = yield from tokens.encode(encoder, as_exact_text(original), model, costs)
    payload = encoder.finish()
    header = Header(
        _recorded(model),
        form,
        spent.length,
        fingerprint,
        crc32(original),
        model.weights_fingerprint,
    )
    if stored := isinstance(model, ByteCoder) and len(payload) >= len(original):
        header = Header(None, form, 0, None, crc32(original))
        payload, spent = original, Spent(0, 8.0 * len(original))
    data = pack(header, payload)
    parts = {
        "tokens": spent.tokens,
        "spelling": spent.spelling,
        "layout": spent.layout,
        "rounding": 8 * len(payload) - spent.tokens - spent.spelling - spent.layout,
        "header": 8 * (len(data) - len(payload)),
    }
    return Compressed(
        data,
        len(original),
        len(data),
        len(payload),
        parts,
        spent.waste,
        stored,
        header.fingerprint is not None,
    )


def decompress(
    data: bytes, training: Model | str | None, weights: object = None, likely: Sequence[str] = ()
) -> Work[tuple[bytes, Form]]:
    """The settings are the file's. A model is wanted only for its training text and its counts.

    `likely` has the tokens that it is expected to hold, as when a new file is checked. They change
    nothing but the time that it takes.
    """
    header, original = unpack(data)
    settings = header.settings
    if settings and settings.uses("weights"):
        place = weights or (training.settings.weights if isinstance(training, Model) else None)
        settings = replace(settings, **checked({"weights": place}))
        found = (yield from make_model("", settings)).weights_fingerprint
        if found != header.weights:
            raise ZerofreqError(
                f"This file was compressed with other weights: their fingerprint is "
                f"{header.weights:08x}, and that of {settings.weights} is {found:08x}. "
                "Give the same weights."
            )
    model = settings and (yield from _model_for(settings, header.fingerprint, training))
    try:
        if isinstance(model, ByteCoder):
            original = yield from model.decode(Decoder(original), header.length)
        elif model:
            original = as_file(
                (yield from tokens.decode(Decoder(original), header.length, model, likely))
            )
        if crc32(original) != header.checksum:
            raise DamagedFileError
    except (UnicodeError, DamagedFileError):
        # The seal held, and a fingerprint sees only a little of a user's code.
        raise (
            _another(settings) if settings and _is_own(settings) else DamagedFileError()
        ) from None
    return original, header.form


def as_original(content: str | bytes) -> tuple[bytes, Form]:
    """The bytes that are compressed, and how to turn them back into what was given."""
    if not isinstance(content, str):
        return content, Form.BYTES
    try:
        return content.encode(), Form.TEXT
    except UnicodeEncodeError:
        return utf8(content), Form.SURROGATES


def as_given(original: bytes, form: Form) -> str | bytes:
    """The inverse of `as_original`."""
    if form is Form.BYTES:
        return original
    return as_exact_text(original) if form is Form.TEXT else from_utf8(original)


def _model_for(
    settings: Settings, fingerprint: int | None, given: Model | str | None
) -> Work[Model]:
    if fingerprint is None:
        return (yield from make_model("", settings))
    what, text = SOURCES[settings.source], given.text if isinstance(given, Model) else given or ""
    if isinstance(given, Model) and _suits(given, settings):
        model = given
    elif _is_own(settings) and not isinstance(given, Model):
        raise ZerofreqError(
            "This file was compressed with a method of your own. "
            "Give the library's decompress the same model that compressed it."
        )
    elif _is_own(settings):
        raise _another(settings)
    elif text:
        corpus = given.corpus if isinstance(given, Model) else None
        model = yield from make_model(text, settings, corpus)
    else:
        raise ZerofreqError(
            f"This file was compressed with a {what}, and cannot be read without it. "
            f"Give the same {what}."
        )
    if fingerprint != _fingerprint(model):
        raise _another(settings)
    return model


def _suits(model: Model, settings: Settings) -> bool:
    alike = described_by(_recorded(model)) == described_by(settings)
    return alike and model.settings.weights == settings.weights


def _is_own(settings: Settings) -> bool:
    return settings.facts.sums == "unknown" and settings.source != "probabilities"


def _another(settings: Settings) -> ZerofreqError:
    what = "model" if _is_own(settings) else SOURCES[settings.source]
    return ZerofreqError(
        f"This file was compressed with another {what}. Give the same one that compressed it."
    )


def _recorded(model: Model) -> Settings:
    """A text's markers are coded as layout, so only the training text's concern a decoder."""
    settings = model.settings
    return settings if model.has_markers else replace(settings, written_markers="text")


def _fingerprint(model: Model) -> int | None:
    return None if (whole := model.fingerprint) is None else whole & 0xFFFF
