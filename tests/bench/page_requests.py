"""Makes some of the page's requests, on a training text and a text, without a browser."""

import json
import sys
from pathlib import Path

from zerofreq.bridge import Bridge

if __name__ == "__main__":
    operations, *paths = sys.argv[1:]
    train, text = (Path(path).read_text() for path in paths)
    args = {"train": train, "text": text, "figure": "123.45", "axis": "order"}
    jobs = [{"id": i, "op": op, "args": args} for i, op in enumerate(operations.split(","))]
    bridge = Bridge()
    bridge.want(json.dumps({"jobs": jobs, "texts": []}))
    for reply in map(json.loads, iter(bridge.step, "")):
        assert "error" not in reply, reply
