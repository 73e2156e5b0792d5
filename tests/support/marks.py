import pytest


def slow_but(quick, cases):
    """The cases for `parametrize`. `make test` runs the quick ones, `make test-slow` the rest."""
    assert set(quick) <= set(cases)
    return [
        pytest.param(
            *(case if isinstance(case, tuple) else [case]),
            marks=() if case in quick else pytest.mark.slow,
        )
        for case in cases
    ]
