"""Each notation's exact text for the kinds of move that the manual does not show."""

import tomllib
from pathlib import Path

import pytest

from tests.test_docs import written

WORDING = tomllib.loads(Path(__file__).with_name("notation_wording.toml").read_text("utf-8"))


@pytest.mark.parametrize("notation", WORDING)
def test_a_notation_writes_exactly_this(notation):
    assert {situation: written(situation, notation) for situation in WORDING[notation]} == WORDING[notation]
