"""Today's code writes the very files that the releases wrote, and reads them back."""

import os

import pytest

from release.cases import GROUPS, SLOW
from release.hashes import KEPT, cases, check, recorded


@pytest.mark.parametrize(**cases(*(group for group in GROUPS if group not in ("caps", *SLOW))))
def test_the_file_is_the_one_that_was_released(group, name, case):
    check(group, name, case)


@pytest.mark.skipif(not os.environ.get("ZEROFREQ_SLOW"), reason="ZEROFREQ_SLOW is not set")
@pytest.mark.parametrize(**cases(*SLOW))
def test_a_file_that_is_slow_to_write_is_the_one_that_was_released(group, name, case):
    check(group, name, case)


def test_no_recorded_case_has_been_dropped():
    kept = {path.stem: list(recorded(path.stem)) for path in KEPT.glob("*.txt")}
    assert kept == {group: [name for name, _ in GROUPS[group]()] for group in kept}
