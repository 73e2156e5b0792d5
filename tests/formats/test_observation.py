"""Trained models depend on every cell of version 1."""

from seti_learn import LAYOUT, OBSERVATION_SIZE, OBSERVATION_VERSION
from tests.formats.write_observation import FIELDS, counts_of, layout_lines, sample_views


def test_the_layout_is_that_of_version_1():
    assert (OBSERVATION_VERSION, OBSERVATION_SIZE) == (1, 8073)
    assert layout_lines() == FIELDS.read_text("utf-8").splitlines()


def test_the_sample_views_give_the_cells_that_they_gave():
    samples = sample_views()
    assert {name for _, counts in samples for name in counts} == set(LAYOUT)
    for view, counts in samples:
        assert counts_of(view) == counts
