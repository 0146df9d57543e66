"""A model that learns as it reads. It keeps only its starting point, so every text begins alike."""

from dataclasses import dataclass
from typing import TYPE_CHECKING
from zlib import crc32

from zerofreq.coding.arithmetic import Encoder
from zerofreq.errors import ZerofreqError
from zerofreq.models.corpus import Corpus
from zerofreq.models.costs import Bill
from zerofreq.models.counting.counts import Counts
from zerofreq.models.model import Context
from zerofreq.settings import Settings
from zerofreq.text.files import as_file
from zerofreq.text.reading import Reading
from zerofreq.text.tokens import tokenize
from zerofreq.text.vocabulary import Vocabulary
from zerofreq.work import Work, batches

if TYPE_CHECKING:
    from zerofreq.coding.adaptive.primer import Primer


@dataclass(frozen=True, eq=False, repr=False)
class AdaptiveModel:
    """A textbook method starts from a corpus and its counts, if any; `blend` from a primer."""

    settings: Settings
    training_text: str
    start: tuple[Corpus, Counts] | None = None
    primer: "Primer | None" = None

    @property
    def fingerprint(self) -> int | None:
        if self.start:
            return self.start[0].fingerprint
        return crc32(self.primer.data) if self.primer and self.primer.data else None

    def read(self, text: str) -> Work[Reading]:
        tokenized = yield from tokenize(
            text, self.settings, "Reading", self.start[0].words if self.start else {}
        )
        return Reading(tokenized, Vocabulary({}, self.settings))

    def bill(self, reading: Reading) -> Work[Bill]:
        spelled: dict[int, float]
        if self.primer:
            bits, spelled, size = (yield from _blended_bits(self.primer, reading)), {}, 256
        else:
            from zerofreq.coding.adaptive.reader import Reader

            reader = Reader(self.settings, self.start)
            bits, spelled = yield from reader.encode(None, reading.tokens)
            size = reader.learner.size
        return Bill(reading, [2**-cost for cost in bits], bits, {}, spelled, [], size)

    def probability(self, word: str, context: Context = ()) -> float:
        raise self.refusal("The probability of a word on its own")

    def refusal(self, purpose: str) -> ZerofreqError:
        cause = (
            "Turn adaptive off" if self.training_text else "The training text is empty: give one"
        )
        return ZerofreqError(
            f"{purpose} needs a trained model, and this one learns as it reads. "
            f"{cause}, and choose a method other than blend."
        )

    def __repr__(self) -> str:
        return f"<AdaptiveModel: {self.settings.method}>"


def _blended_bits(primer: "Primer", reading: Reading) -> Work[list[float]]:
    """Each word pays for its own bytes and the gap before it, and the last for what follows."""
    pieces = list(map(str.__add__, reading.gaps, reading.written))
    if pieces:
        pieces[-1] += reading.gaps[-1]
    code, encoder, bits = primer.blend().code, Encoder(), []
    for part, progress in batches("Learning", len(pieces), 50):
        yield progress
        for piece in pieces[part]:
            before = encoder.bits
            for byte in as_file(piece):
                code(encoder.decide, byte)
            bits.append(encoder.bits - before)
    return bits
