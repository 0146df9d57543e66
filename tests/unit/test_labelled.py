"""Labelled data as people have it."""

import csv
import io
import json
from contextlib import suppress

import pytest
from hypothesis import given, strategies as st

import zerofreq
from zerofreq import ZerofreqError

CLEAN = [
    ("spam", "Win money, now; really"),
    ("ham", "See you at 5: bring lunch"),
    ("ham", 'He said "fine", and left'),
    ("spam", "A prize awaits you"),
    ("ham", "Lunch is on me"),
    ("spam", "Call now to win"),
]


def saved(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def typed(form):
    return "\n".join(form.format(*row) for row in CLEAN)


HEADED = [("label", "text"), *CLEAN]
FORMS = {
    "csv": saved(HEADED),
    "no header": saved(CLEAN),
    "semicolons": saved(HEADED, delimiter=";"),
    "bars": saved(CLEAN, delimiter="|"),
    "all quoted": saved(HEADED, quoting=csv.QUOTE_ALL),
    "tabs, unquoted": typed("{}\t{}"),
    "commas, unquoted": typed("{}, {}"),
    "colons": typed("{}: {}"),
    "text first, unquoted": typed("{1},{0}"),
    "old line ends and a mark": "\ufeff" + saved(HEADED, lineterminator="\r"),
    "swapped": saved([row[::-1] for row in HEADED]),
    "swapped, no header": saved([row[::-1] for row in CLEAN]),
    "other headings": saved([("Kind", "Words"), *CLEAN]),
    "extra columns": saved(
        [("id", " Message", "Class ", "seen"), *((i, t, c, "no") for i, (c, t) in enumerate(CLEAN))]
    ),
    "numbered, no header": saved([(i, *row) for i, row in enumerate(CLEAN)]),
    "an index column": saved([("", *HEADED[0]), *((i, *row) for i, row in enumerate(CLEAN))]),
    "empty columns": saved([(*row, "", "") for row in HEADED]),
    "title": "My messages, May 2020\n\nExported,,\n" + saved(HEADED),
    "title, no header": "My messages\n\n" + saved(CLEAN),
    "a hint for Excel": "sep=;\n" + saved(HEADED, delimiter=";"),
    "empty rows": saved([row for one in HEADED for row in (one, (), ("", ""))]),
    "two files joined": saved(HEADED[:4]) + saved([HEADED[0], *HEADED[4:]]),
    "case and spacing": saved([(" ＳPAM. ", CLEAN[0][1]), ("Ham", CLEAN[1][1]), *CLEAN[2:]]),
    "json lines": "\n\n".join(json.dumps({"id": 1, "Text": t, "label": c}) for c, t in CLEAN),
    "json array": json.dumps([{"class": c, "body": t} for c, t in CLEAN], indent=1),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_result(form):
    assert zerofreq.read_labelled(FORMS[form]) == CLEAN


@pytest.mark.parametrize("delimiter", "\t,")
def test_stray_quotes_swallow_no_rows_and_real_ones_hold_line_ends(delimiter):
    rows = [("a", '"Open only'), ("b", "plain one"), ("a", 'six foot 2"'), ("b", '"Hi" he said')]
    text = "\n".join(map(delimiter.join, rows)) + f'\nb{delimiter}"two\nlines"'
    assert zerofreq.read_labelled(text) == [*rows, ("b", "two\nlines")]


def test_a_class_may_have_a_headings_name():
    rows = [("review", "a fine film"), ("news", "rain again today"), ("review", "a dull book")]
    assert zerofreq.read_labelled(saved(rows)) == rows


def test_ambiguous_columns_are_named_in_the_message_and_can_be_chosen():
    rows = [("one", "two", "three"), *((c, "xy"[i % 2], t) for i, (c, t) in enumerate(CLEAN))]
    with pytest.raises(ZerofreqError, match="Columns 1 and 2 could each hold the labels"):
        zerofreq.read_labelled(saved(rows))
    assert zerofreq.read_labelled(saved(rows), label_column="One") == CLEAN
    assert zerofreq.read_labelled(saved(rows[1:]), label_column=1, text_column=3) == CLEAN


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("just some\nplain lines", "no rows with both"),
        (saved(HEADED) + "no label here\n", "Line 8"),
        (saved(HEADED) + ",no label here\n", "Line 8"),
        ("Our messages, May of 2020\n" + saved(CLEAN), "could be a heading"),
        (FORMS["json lines"] + "\n{broken", "Line 12"),
    ],
)
def test_what_cannot_be_read_names_the_cause(text, message):
    with pytest.raises(ZerofreqError, match=message):
        zerofreq.read_labelled(text)


@given(
    st.lists(st.sampled_from([*'ab,;\t"\n\n {}[]:1\0', "label", "text", '{"label": 1}'])),
    st.sampled_from([None, 2, "a"]),
)
def test_any_text_is_read_or_refused_and_never_crashes(parts, column):
    with suppress(ZerofreqError):
        assert all(
            label for label, _ in zerofreq.read_labelled("".join(parts), label_column=column)
        )


@pytest.mark.parametrize("order", [1, -1])
def test_letters_of_several_lines_keep_their_greetings(order):
    rows = [(label, f"Hi,\n{text}\n\nThanks, again\nBest, Sam") for label, text in CLEAN]
    assert zerofreq.read_labelled(saved([row[::order] for row in rows])) == rows


def test_typed_texts_keep_their_commas_even_when_all_have_one():
    rows = [("en", "hello there, friend"), ("fr", "bonjour, madame"), ("en", "well, yes")]
    assert zerofreq.read_labelled("\n".join(map(", ".join, rows))) == rows
