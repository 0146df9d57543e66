"""The request behind "Why this cost?"."""

from math import inf

from zerofreq.analysis.explain import explain
from zerofreq.analysis.pictures.evidence import passages, smallest_fix
from zerofreq.analysis.predict import candidates
from zerofreq.analysis.situations import situation
from zerofreq.bridge.display import offered
from zerofreq.bridge.shelf import Request
from zerofreq.models.cumulative import distribution
from zerofreq.work import Work


def why(request: Request) -> Work[object]:
    model, reading, result = yield from request.scored()
    position = request.whole("position")
    if position >= result.count:
        return None
    answer: dict[str, object] = {"position": position, "token": result.token(position)}
    if model.settings.method == "blend":
        return answer
    at = yield from situation(model, reading, position)
    answer["expected"] = candidates(at.model, distribution(at.row, at.model.vocabulary.outcomes), 6)
    answer["context"] = at.model.vocabulary.written(at.context)
    if not request["arpa"]:
        answer["explanation"] = explain(*at)
    if corpus := at.model.corpus:
        answer["passages"] = passages(at, (yield from corpus.counts(at.model.vocabulary)))
        if result.token(position).bits == inf:
            answer["fix"] = offered((yield from smallest_fix(at)))
    return answer
