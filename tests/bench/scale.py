"""What ten times the input costs each feature, on prose and on awkward shapes."""

from pathlib import Path
from tempfile import TemporaryDirectory

from bench.measuring import process, table
from sitebuild.samples import speech

SPEECHES = "\n".join(speech(year) for year in range(1880, 2016) if year != 1933)
SHAPES = {
    "prose": lambda size: (SPEECHES * 9)[:size],
    "one line": lambda size: "".join(SPEECHES.split())[:size],
    "one word": lambda size: "word " * (size // 5),
    "no repeats": lambda size: " ".join(f"w{i:x}" for i in range(size // 6)),
}
# Each line with its larger size. IN is the input, START its first 900 characters, END its last
# tenth, ROWS the input as labelled data, and OUT what the line before wrote. A line that starts
# with "page" is one of its requests.
WORK = {
    "score END --train IN": 2_000_000,
    "score END --train IN --order 32": 500_000,
    "score END --train IN --tokens chars --order 6": 1_000_000,
    "score END --train IN --tokens bpe": 1_000_000,
    "score END --train IN --method neural --steps 5000": 200_000,
    "score IN --train END --per-token --json": 1_000_000,
    "next word --train IN --json": 1_000_000,
    "compare END --train IN": 1_000_000,
    "tune END --train IN --method interpolation --order 3": 1_000_000,
    "generate --train IN --seed 1": 1_000_000,
    "arpa --train IN -o OUT": 1_000_000,
    "score END --arpa OUT": 1_000_000,
    "compress IN --train END -o OUT": 500_000,
    "decompress OUT --train END -o BACK": 500_000,
    "compress IN -o OUT": 200_000,
    "decompress OUT -o BACK": 200_000,
    "compress IN --method ppm -o OUT": 200_000,
    "score IN --train END --per-word --json": 1_000_000,
    "arpa --train IN --prune 0,0,1 -o OUT": 1_000_000,
    "entropy IN": 1_000_000,
    "entropy IN --tokens chars --order 6": 1_000_000,
    "divergence END --train IN --b-method laplace": 1_000_000,
    "trace START --train IN": 1_000_000,
    "counts --train IN --order 2 --top 300": 1_000_000,
    "huffman --train IN": 1_000_000,
    "classify --test ROWS --train ROWS": 500_000,
    "page why,pays,sparsity,subwords,trace,huffman IN END": 500_000,
    "page reconcile,curve IN END": 200_000,
}
LARGEST = "score END --train IN", 50_000_000


def lay_out(folder, content):
    """The files that the lines name."""
    paths = {name: Path(folder, name) for name in ("IN", "START", "END", "ROWS", "OUT", "BACK")}
    paths["IN"].write_text(content)
    paths["START"].write_text(content[:900])
    paths["END"].write_text(content[-len(content) // 10 :])
    pieces = (" ".join(content[i : i + 200].split()) for i in range(0, len(content), 200))
    paths["ROWS"].write_text(
        "label\ttext\n" + "".join(f"{'ab'[i % 2]}\t{text}\n" for i, text in enumerate(pieces))
    )
    return paths


def measure(line, folder, content):
    paths = lay_out(folder, content)
    words = [paths.get(word, word) for word in line.split()]
    program = ["bench.page_requests", *words[1:]] if words[0] == "page" else ["zerofreq", *words]
    return process("-m", *program, *["--force"] * ("-o" in words))


def row(line, size, shapes, root):
    """The time and memory on prose, and the worst growth of each on any shape."""
    runs = {}
    for shape in shapes:
        for share in (10, 1):
            (folder := Path(root, shape, str(share))).mkdir(parents=True, exist_ok=True)
            runs[shape, share] = measure(line, folder, SHAPES[shape](size // share))
    worst = (max((runs[s, 1][i] / runs[s, 10][i], s) for s in shapes) for i in (0, 1))
    time, memory = runs["prose", 1]
    figures = f"{size / 1e6:g} MB", f"{time:.1f} s", f"{memory:.0f} MB"
    return f"`{line}`", *figures, *(f"{ratio:.1f}× ({shape})" for ratio, shape in worst)


def run():
    head = ["Work", "IN", "Time", "Memory", "Time against a tenth", "Memory against a tenth"]
    jobs = [*((line, size, SHAPES) for line, size in WORK.items()), (*LARGEST, ["prose"])]
    with TemporaryDirectory() as root:
        table("Scale", head, (row(*job, root) for job in jobs))
