"""The page's requests in, plain data out. It knows of JSON, and nothing of browsers.

The page says which jobs it wants, most urgent first, whenever that changes. A job that is no longer
listed is dropped where it stands, so the newest request always wins. The worker calls `step` until
it returns nothing, and reads its messages in between.
"""

import json
from collections.abc import Callable
from importlib import import_module
from time import monotonic
from typing import Any, cast

from zerofreq.bridge.cache import Cache
from zerofreq.bridge.records import as_data
from zerofreq.bridge.requests import Request
from zerofreq.errors import WeightsNeededError, ZerofreqError
from zerofreq.work import Work

SLICE = 0.015  # seconds of work between looks at the page's messages
FAULT = "zerofreq has met a fault of its own."

# An operation is a function of its module, from a request to the work for a `record`.
# Each module is imported when it is first needed, so that the first result comes sooner.
MODULES = {
    "scoring": "settings score stop",
    "explaining": "why",
    "attending": "draft attention",
    "pictures": "pays sparsity inside subwords",
    "reconciling": "reconcile",
    "comparing": "pair row curve tune",
    "compressing": "size file restore baselines",
    "tracing": "trace decode",
    "opening": "read",
    "producing": "export snippets",
    "classifying": "columns classify evaluate tune_classifier",
    "lessons": "lesson step_state givens mark paper as_step",
    "guessing": "guess guessers",
    "rules": "rule",
    "drawing": "generate draw",
    "information": "entropy divergence codewords table cell table_file huffman",
}
OPERATIONS = {op: module for module, ops in MODULES.items() for op in ops.split()}
Operation = Callable[[Request], Work[object]]


class Bridge:
    def __init__(self) -> None:
        self.cache = Cache()
        self.texts: dict[int, str] = {}
        self.jobs: dict[int, Work[object]] = {}
        self.answered: set[int] = set()

    def put(self, number: int, text: str) -> None:
        """Hold a long text, which jobs then name by its number."""
        self.texts[number] = text
        self.cache.settings.clear()  # their keys would keep the last long text alive

    def forget(self) -> None:
        """Some weights have come, so what failed for want of them may now succeed."""
        self.cache = Cache()

    def want(self, message: str) -> None:
        wanted = json.loads(message)
        self.texts = {number: self.texts[number] for number in wanted["texts"]}
        self.answered &= {job["id"] for job in wanted["jobs"]}
        self.jobs = {
            job["id"]: self.jobs.get(job["id"]) or _run(job["op"], self._request(job["args"]))
            for job in wanted["jobs"]
            if job["id"] not in self.answered
        }

    def step(self) -> str:
        """Work for a moment, and report progress, a value or an error."""
        for number, job in self.jobs.items():
            reply = _advance(job)
            if "progress" not in reply:
                del self.jobs[number]
                self.answered.add(number)
            return json.dumps({"id": number, **reply}, allow_nan=False)
        return ""

    def _request(self, arguments: dict[str, Any]) -> Request:
        def resolved(value: Any) -> Any:
            return self.texts[value[0]] if isinstance(value, list) else value

        return Request(self.cache, {name: resolved(value) for name, value in arguments.items()})


def operation(op: str) -> Operation:
    return cast(Operation, getattr(import_module(f"{__name__}.{OPERATIONS[op]}"), op))


def _run(op: str, request: Request) -> Work[object]:
    return (yield from operation(op)(request))


def _advance(job: Work[object]) -> dict[str, object]:
    deadline = monotonic() + SLICE
    try:
        while True:
            progress = next(job)
            if monotonic() > deadline:
                return {"progress": progress._asdict()}
    except StopIteration as stop:
        return {"value": as_data(stop.value)}
    except WeightsNeededError as error:
        return {"needs": error.weights}
    except ZerofreqError as error:
        return {"error": str(error)}
    except MemoryError:
        return {"error": "There is not enough memory for this. Use less text or a lower order."}
    except Exception as error:  # one failed picture must not take the others with it
        return {"error": f"{FAULT} Please report it, with a link from Share: {error!r:.200}"}
