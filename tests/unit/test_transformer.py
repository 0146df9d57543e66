"""The transformer as one more model: in the library and the command, tiny and real."""

import json
import subprocess
import sys
from hashlib import sha256
from math import log2

import pytest
from pytest import approx

import tiny_transformer as tiny
import zerofreq
from support import CAT, ROOT, RUG
from zerofreq import ZerofreqError
from zerofreq.cli import main
from zerofreq.models.transformer import loading, windows

RUG_PIECES = ["t", "he", " cat", " s", "at", " on", " the", " ", "r", "u", "g"]


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    return tiny.save(tmp_path_factory.mktemp("tiny"))


def train(prompt, weights):
    return zerofreq.train(prompt, method="transformer", weights=weights)


def test_a_text_costs_what_the_textbook_pass_gives_its_pieces(weights):
    ids = [tiny.tokenizer()["model"]["vocab"][piece.replace(" ", "Ġ")] for piece in RUG_PIECES]
    expected = tiny.textbook(tiny.tensors(), [0, *ids[:-1]])[0][range(len(ids)), ids]
    score = zerofreq.score(train("", weights), RUG)
    assert [token.text for token in score.tokens] == RUG_PIECES
    assert [token.bits for token in score.tokens] == approx(expected, abs=0.002)
    assert [word.text for word in score.words] == RUG.split()
    assert score.words[-1].bits == approx(sum(expected[-4:]), abs=0.005)


def test_a_training_text_is_a_prompt_and_a_note_says_how_much_fits(weights):
    whole = zerofreq.score(train("", weights), RUG)
    prompted = zerofreq.score(train("the cat", weights), RUG.removeprefix("the cat"))
    assert prompted.costs.bits == whole.costs.bits[3:]
    assert "all of it fits, as 3 tokens" in prompted.notes[0]
    assert "only its last 32 tokens fit, 32 of its 90 bytes" in train("z" * 90, weights).notes[0]


def test_the_next_token_is_a_distribution_that_agrees_with_the_score(weights):
    model = train("", weights)
    prediction = zerofreq.next_words(model, "the cat sat on")
    assert prediction.sum == approx(1, abs=1e-9)
    assert len(prediction.distribution) == tiny.VOCABULARY + len(tiny.LACKING)
    bits = zerofreq.score(model, RUG).tokens[6].bits
    assert -log2(model.probability(" the", "the cat sat on")) == approx(bits)
    assert zerofreq.explain(model, " the", ["the", " cat sat", " on"]).bits == approx(bits)


def test_a_sample_at_temperature_zero_follows_the_likeliest_tokens(weights):
    ids, named = [0], tiny.tensors()
    for _ in range(5):
        ids.append(int(tiny.textbook(named, ids)[0][-1].argmin()))
    model = train("", weights)
    expected = model.tokenizer.decode(ids[1:]).decode(errors="backslashreplace")
    assert zerofreq.generate(model, 5, temperature=0).text == expected


@pytest.mark.parametrize("prompt", ["", CAT])
@pytest.mark.parametrize("content", [CAT * 4 + "<|endoftext|>é\r\n", CAT.encode() + tiny.LACKING])
def test_any_content_comes_back(weights, prompt, content):
    file = zerofreq.itemise(content, train(prompt, weights))
    assert not file.stored
    assert zerofreq.decompress(file.data, prompt or None, weights=weights) == content


def test_a_file_is_as_long_as_the_score_says_and_does_not_tell_where_its_weights_lay(
    weights, tmp_path
):
    model = train("", weights)
    file = zerofreq.itemise(CAT, model)
    assert file.coded == approx(zerofreq.score(model, CAT).bits / 8, abs=2)
    assert file.data == zerofreq.compress(CAT, train("", tiny.save(tmp_path, kind="F32")))


def test_the_bytes_of_a_long_wrapped_file_never_change(weights):
    text = "the cat sat on the mat\r\nthe cat sat on the rug\r\n" * 220
    data = zerofreq.compress(text, train("the", weights))
    assert sha256(data).hexdigest()[:16] == "bd7bb98fb51cea3e"


def test_other_weights_or_another_prompt_are_named_as_the_cause(weights, tmp_path):
    data = zerofreq.compress(CAT, train("the", weights))
    with pytest.raises(ZerofreqError, match="other weights: their fingerprint is"):
        zerofreq.decompress(data, "the", weights=tiny.save(tmp_path, seed=1))
    with pytest.raises(ZerofreqError, match="another training text"):
        zerofreq.decompress(data, train("at", weights))
    with pytest.raises(ZerofreqError, match="cannot be read without it"):
        zerofreq.decompress(data, weights=weights)


def test_weights_that_are_replaced_are_read_again(tmp_path):
    before = train("", tiny.save(tmp_path)).weights_fingerprint
    assert train("", tiny.save(tmp_path, seed=1, kind="F32")).weights_fingerprint != before


def test_a_failed_download_and_a_lack_of_memory_are_explained(tmp_path, monkeypatch):
    def fail(error):
        def failing(*_, **__):
            raise error

        return failing

    monkeypatch.setattr("huggingface_hub.hf_hub_download", fail(OSError("No route")))
    with pytest.raises(ZerofreqError, match=r"could not be downloaded.*No route"):
        train("", "some/model")
    with pytest.raises(ZerofreqError, match="no folder called nowhere"):
        train("", "nowhere")
    with monkeypatch.context() as patch:
        patch.setattr(windows.Cache, "__init__", fail(MemoryError()))
        with pytest.raises(ZerofreqError, match="not enough memory"):
            train("", tiny.save(tmp_path))
    assert train("", tmp_path).vocabulary.size == 269


def test_without_numpy_the_rest_works_and_the_transformer_says_what_to_install():
    script = (
        "import sys; sys.modules['numpy'] = None; import zerofreq;"
        "print(zerofreq.decompress(zerofreq.compress('a')));"
        "zerofreq.train('', method='transformer')"
    )
    run = subprocess.run(
        [sys.executable, "-c", script],
        cwd=ROOT / "pysrc",
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.stdout == "a\n"
    assert 'pip install "zerofreq[transformer]"' in run.stderr


def test_the_command_compresses_and_restores(weights, tmp_path, capsys):
    (path := tmp_path / "cat.txt").write_text(CAT)
    main(["compress", str(path), "--method", "transformer", "--weights", str(weights), "--json"])
    assert not json.loads(capsys.readouterr().out)["stored"]
    main(["decompress", f"{path}.zf", "-o", f"{path}.out", "--weights", str(weights)])
    assert (tmp_path / "cat.txt.out").read_text() == CAT


@pytest.fixture(scope="module")
def real():
    tiny.real_folder()
    yield zerofreq.train("", method="transformer")
    loading.LOADER.kept.clear()


def test_smollm2_gives_the_ids_and_bits_that_transformers_does(real, read):
    for case in map(json.loads, read("reference/smollm2.jsonl").splitlines()):
        costs = zerofreq.score(real, case["text"]).costs
        assert real.ids_of(costs.reading) == case["ids"]
        assert costs.bits == approx(case["bits"], abs=0.005)


def test_smollm2_writes_the_same_bytes_everywhere_and_restores_what_it_lacks(real):
    assert zerofreq.compress(tiny.SENTENCE, real).hex() == tiny.SENTENCE_FILE
    content = b"It was the best of times, it was the worst of times\xff<|endoftext|>"
    file = zerofreq.itemise(content, real)
    assert not file.stored
    assert zerofreq.decompress(file.data) == content
