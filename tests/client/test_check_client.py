import json
import sys
from pathlib import Path

import psutil
import pytest

import seti_engine as engine
from seti.v1.state_pb2 import PromptKind
from seti_cli.check_client.checks import CHECKS
from seti_cli.check_client.sample_positions import sample_positions
from seti_cli.main import main
from tests.support.redis_servers import wait_until

GOOD = Path(__file__).parents[2] / "clients" / "examples" / "bare_stubs.py"
NAMES = [check.name for check in CHECKS]
ON_UPDATE = "                update = response.update\n"
ON_RESPONSE = '                if not response.HasField("update"):\n'
CHOICE = "return random.randrange(len(update.legal_actions))"

# The good example with one mistake each: what is replaced, by what, and what the report says.
BROKEN = {
    "shared-message": (
        ON_RESPONSE,
        '                if response.HasField("accepted"): continue\n' + ON_RESPONSE,
        "didn't answer decision",
    ),
    "dropped-stream": ('("UNAVAILABLE", ', "(", "didn't come back after UNAVAILABLE"),
    "lost-answer": (
        ON_UPDATE,
        ON_UPDATE + "                if update.version <= self.version: continue\n",
        "didn't answer decision 3",
    ),
    "repeated-update": (" and update.decision_version != answered", "", "twice"),
    "stale-answer": (
        ON_RESPONSE,
        '                assert not response.HasField("refused")\n' + ON_RESPONSE,
        "exited with status 1",
    ),
    "unknown-event": (
        ON_UPDATE,
        ON_UPDATE + '                [e.WhichOneof("kind").upper() for e in update.events]\n',
        "exited with status 1",
    ),
    "unknown-message": (
        ON_RESPONSE,
        "                assert response.ListFields()\n" + ON_RESPONSE,
        "exited with status 1",
    ),
    "every-decision": (
        CHOICE,
        f"{CHOICE} if update.view.table.prompt.kind != {PromptKind.PROMPT_KIND_INCOME} else 99",
        "(PROMPT_KIND_INCOME), it chose none of the legal actions",
    ),
}


@pytest.fixture
def check(capsys):
    def run(*command, only=(), timeout=120):
        flags = [f"--only={name}" for name in only] + [f"--timeout={timeout}", "--json"]
        status = main(["check-client", *flags, "--", *map(str, command)])
        out, err = capsys.readouterr()
        report = json.loads(out)
        assert report["passed"] == (status == 0)
        return {result["name"]: result for result in report["checks"]}, err

    return run


@pytest.fixture
def changed(tmp_path):
    def write(*replacements):
        source = GOOD.read_text().replace("\nT = ", "\nrandom.seed(1)\nT = ")
        for old, new in replacements:
            assert source.count(old) == 1
            source = source.replace(old, new)
        (tmp_path / "client.py").write_text(source)
        return sys.executable, tmp_path / "client.py"

    return write


def outcomes(results):
    return {name: result["result"] for name, result in results.items()}


def test_the_sample_positions_have_every_kind_of_prompt_and_action_but_the_solo_games():
    prompts = {each.view.table.prompt.kind for each in sample_positions()}
    actions = {action.WhichOneof("kind") for each in sample_positions() for action in each.actions}
    assert prompts == set(PromptKind.values()) - {0, PromptKind.PROMPT_KIND_TASK}
    assert actions == set(engine.Action.DESCRIPTOR.fields_by_name) - {"mark_task"}


@pytest.mark.slow
def test_a_good_client_passes_every_check(check):
    results, printed = check(sys.executable, GOOD)
    assert outcomes(results) == dict.fromkeys(NAMES, "passed")
    assert f"{len(NAMES)} of {len(NAMES)} checks passed." in printed


@pytest.mark.slow
@pytest.mark.parametrize("way", ["--matchmake", "--accept-from=check-client", "--join={game}"])
def test_the_sdk_passes_by_each_way_to_a_table(check, way):
    only = NAMES if way == "--matchmake" else ["game"]
    results, _ = check(
        sys.executable, "-m", "seti_cli", "bot", "random", way, "--games=1", only=only
    )
    assert outcomes(results) == dict.fromkeys(only, "passed")


@pytest.mark.slow
@pytest.mark.parametrize("way", ["follow", "poll"])
def test_a_client_without_a_two_way_stream_passes_too(check, way):
    results, _ = check(sys.executable, Path(__file__).with_name("one_way_client.py"), way)
    assert outcomes(results) == dict.fromkeys(NAMES, "passed")


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES[1:])
def test_a_client_with_one_mistake_plays_a_plain_game_and_fails_that_check(check, changed, name):
    old, new, saying = BROKEN[name]
    # Two of them hang, and are found by waiting.
    timeout = 20 if name in ("shared-message", "lost-answer") else 120
    results, printed = check(*changed((old, new)), only=["game", name], timeout=timeout)
    assert outcomes(results) == {"game": "passed", name: "failed"}
    assert saying in results[name]["fault"]
    assert f"FAIL  {name}" in printed
    assert "To mend:" in printed


@pytest.mark.parametrize(
    ("old", "new", "saying"),
    [
        ("version=update.version,", "version=update.version + 1,", "which no update had"),
        ('f"Bearer {token}"', "token", "didn't look for a game"),
        ("last.game.results[last.seat]", "last.game.results[9]", "as the game ended"),
    ],
)
def test_a_client_that_cannot_play_is_told_why_and_spared_the_rest(
    check, changed, old, new, saying
):
    results, _ = check(*changed((old, new)))
    assert outcomes(results) == dict.fromkeys(NAMES, "not run") | {"game": "failed"}
    assert saying in results["game"]["fault"]


def test_a_clients_output_is_shown_harmlessly_and_its_children_are_ended(check, monkeypatch):
    monkeypatch.setenv("SETI_TOKEN", "a real secret")
    script = r"""
        yes | head -c 999999
        printf '\033[2J'; echo "$SETI_TOKEN {server}"
        sleep 600 &
        echo $!
    """
    results, printed = check("sh", "-c", script)
    *_, child = results["game"]["output"]
    assert "exited with status 0, and didn't register" in results["game"]["fault"]
    assert "127.0.0.1:" in printed
    assert "\x1b" not in printed
    assert "secret" not in printed
    assert len(printed) < 2000

    def is_gone():
        try:
            return psutil.Process(int(child)).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(is_gone, "the client's child to end")


@pytest.mark.parametrize(("frames", "shown"), [(14, 16), (30, 17), (30_000, 17)])
def test_both_ends_of_a_crashed_clients_output_are_shown(check, frames, shown):
    results, printed = check("sh", "-c", f"echo panic: why; seq {frames}; echo the end; exit 2")
    output = results["game"]["output"]
    assert (output[:2], output[-2:]) == (["panic: why", "1"], [str(frames), "the end"])
    assert len(output) == shown
    assert ("[...]" in output) == (frames > 14)
    assert "| panic: why" in printed
