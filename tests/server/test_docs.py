"""The pages for operators agree with the server and the gateway."""

import re
from pathlib import Path

from seti_cli.main import main
from seti_server.metrics import Metrics
from seti_server.settings import Settings
from seti_web.metrics import GatewayMetrics

DOCS = Path(__file__).parents[2] / "docs"


def rows(page):
    """The second cell of each table row, by the code that the row begins with."""
    text = (DOCS / page).read_text("utf-8")
    return dict(re.findall(r"^\| `([\w-]+)[^|]*\| ?([^|]*?) \|", text, re.MULTILINE))


def test_every_setting_is_a_flag_and_is_listed_with_its_default(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    assert main(["serve", "--help"]) == 0
    shown = capsys.readouterr().out
    defaults = {
        f"--{name.replace('_', '-')}": "" if field.default in (None, ()) else str(field.default)
        for name, field in Settings.model_fields.items()
    }
    assert [flag for flag in defaults if flag not in shown] == []
    listed = {
        flag: default.partition(" (")[0].strip("`")
        for flag, default in rows("settings.md").items()
        if flag.startswith("--")
    }
    assert listed == defaults


def test_the_metrics_that_are_listed_are_those_that_are_exported():
    exported = {
        metric.name + "_total" * (metric.type == "counter")
        for registry in (Metrics().registry, GatewayMetrics().registry)
        for metric in registry.collect()
        if metric.name.startswith("seti_")
    }
    assert {name for name in rows("monitoring.md") if name.startswith("seti_")} == exported
