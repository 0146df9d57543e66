"""`blend` as it stands after reading a training text."""

from zerofreq.coding.blend import Blend
from zerofreq.work import Work, batches


class Primer:
    """Reading is slow and a text changes the model, so each text gets a fork of the primed one."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self._primed = Blend()

    def prime(self) -> Work[None]:
        for part, progress in batches("Reading the training text", len(self.data), 1000):
            yield progress
            self._primed.prime(self.data[part])

    def blend(self) -> Blend:
        return self._primed.fork() if self.data else Blend()
