"""The `exec:` protocol, from the side of a program."""

import json
import random
import shlex
import sys
import textwrap
from contextlib import closing

import psutil
import pytest
from google.protobuf.json_format import ParseDict

import seti_engine as engine
from seti.v1.exec_protocol_pb2 import ExecInput
from seti_bots import BotError, load_bot, play_game
from tests.arena.running import EXAMPLES, is_alive, started, wait_until, with_bots
from tests.arena.running import program as failing_program
from tests.engine.cards.playing import holding
from tests.engine.given import ME, at

PRELUDE = """
import json, sys
def ask(message):
    print(json.dumps(message), flush=True)
    line = input()
    print(line, file=heard, flush=True)
    return json.loads(line)
heard = open("heard", "w")
start = json.loads(input())["start"]
"""


@pytest.fixture
def decide(tmp_path, monkeypatch):
    """Has a program make a game's first decision. Returns its choice and the lines it heard."""
    monkeypatch.chdir(tmp_path)

    def run(script, seconds=600):
        (tmp_path / "bot.py").write_text(PRELUDE + textwrap.dedent(script))
        with closing(load_bot(f"exec:{shlex.quote(sys.executable)} bot.py")()) as bot:
            bot.on_start(SEAT, 1)
            bot.on_clock(seconds, 2)
            choice = bot.choose(VIEW, ACTIONS)
        return choice, [json.loads(line) for line in (tmp_path / "heard").read_text().splitlines()]

    return run


STATE = engine.new_game(players=2, seed=1)
SEAT = engine.to_act(STATE)
VIEW, ACTIONS = engine.view(STATE, SEAT), list(engine.legal_actions(STATE))


@pytest.mark.parametrize("answer", ["1", "{'index': 1}", "{'action': asked['actions'][1]}"])
def test_an_index_or_an_action_answers_a_decision(decide, answer):
    choice, (heard,) = decide(f"asked = ask({{'ready': {{}}}})['decide']; ask({answer})")
    assert choice == ACTIONS[1]
    message = ParseDict(heard, ExecInput()).decide
    assert (message.view, list(message.actions)) == (VIEW, ACTIONS)
    assert heard["decide"]["clock"] == {"secondsLeft": 600, "increment": 2}
    assert heard["decide"]["view"]["table"]["players"][0]["passed"] is False


@pytest.mark.parametrize(
    "line",
    ["-1", "1.5", "true", "null", "[0]", "{}", '"x"', '{"idnex": 0}', '{"action": {}}', "1e999"],
)
def test_anything_else_is_nonsense(decide, line):
    with pytest.raises(BotError) as caught:
        decide(f"ask(0); print({line!r}, flush=True); input()")
    assert caught.value.fault == "nonsense"


def test_a_program_that_does_not_flush_is_told_so(decide):
    with pytest.raises(BotError, match="flush its output") as caught:
        decide("ask(0); import time; time.sleep(3600)", seconds=0)
    assert caught.value.fault == "timeout"


@pytest.mark.parametrize("last_words", ["read line; echo 0; read line", "read line; echo 0", ""])
def test_a_program_that_exits_has_crashed_though_its_child_lives_on(last_words):
    # With no clock, waiting for the child would never end.
    script = f"exec 3<&0; sleep 3600 <&3 &\n{last_words}\nexit 3"
    bots = [load_bot(f"exec:sh -c {shlex.quote(script)}")(), load_bot("random")()]
    with pytest.raises(BotError, match="exited with status 3") as caught:
        play_game(bots, seed=1)
    assert caught.value.fault == "crash"


def test_looking_ahead_gives_what_the_engine_gives_on_a_sample(decide):
    _, (_, sampled, after, again) = decide("""
        seat = ask(0)["decide"]["view"]["seat"]
        ask({"sample": {"seed": 5, "viewFor": seat}})
        ask({"apply": {"position": 0, "index": 1, "viewFor": 1 - seat}})
        ask({"apply": {"position": 0, "index": 1, "inPlace": True}})
        ask(0)
    """)
    sampled, after, again = (ParseDict(m, ExecInput()).position for m in (sampled, after, again))
    assert (sampled.id, sampled.view, list(sampled.actions)) == (0, VIEW, ACTIONS)
    imagined = engine.sample_state(VIEW, random.Random(5))
    events = engine.apply(imagined, ACTIONS[1])
    assert (after.id, after.view) == (1, engine.view(imagined, 1 - SEAT))
    assert list(after.events) == list(engine.events_for(events, 1 - SEAT))
    assert after.view.secrets.hand != engine.view(STATE, 1 - SEAT).secrets.hand
    assert (again.id, again.actions, again.HasField("view")) == (0, after.actions, False)


def test_the_facts_of_the_decision_can_be_asked_for(decide):
    _, (early, _, facts) = decide('ask({"getFacts": {}}); ask(0); ask({"getFacts": {}}); ask(0)')
    assert "only during a decision" in early["refusal"]["reason"]
    assert ParseDict(facts, ExecInput()).facts == engine.facts(VIEW)


def test_the_first_of_thousands_of_positions_is_still_as_it_was(decide):
    _, heard = decide("""
        ask(0)
        ask({"sample": {}})
        for number in range(2100):
            ask({"apply": {"position": 0, "index": 1, **({} if number % 2099 else {"viewFor": 1})}})
        ask(0)
    """)
    first, last = heard[2]["position"], heard[-1]["position"]
    assert (first.pop("id"), last.pop("id")) == (1, 2100)
    assert first == last


def test_a_rollout_reaches_final_scores(decide):
    _, heard = decide("""
        import random
        random.seed(1)
        ask(0)
        now = ask({"sample": {}})["position"]
        while "toAct" in now:
            action = random.choice(now["actions"])
            now = ask({"apply": {"position": 0, "action": action, "inPlace": True}})["position"]
        ask({"apply": {"position": 0, "index": 0}})
        ask(0)
    """)
    assert heard[-2]["position"]["actions"] == []
    assert len(heard[-2]["position"]["scores"]) == 2
    assert "the game is over" in heard[-1]["refusal"]["reason"]


def test_a_bad_question_is_refused_and_the_game_goes_on(decide):
    choice, heard = decide("""
        ask({"sample": {}})
        ask({"getCatalog": {}})
        ask(0)
        ask({"apply": {"position": 0, "index": 0}})
        ask({"sample": {"viewFor": 2}})
        ask({"sample": {}})
        ask({"apply": {"position": 0, "index": 999}})
        ask({"apply": {"position": 0}})
        ask(0)
    """)
    kinds = "refusal catalog decide refusal refusal position refusal refusal"
    assert [kind for message in heard for kind in message] == kinds.split()
    assert choice == ACTIONS[0]


def test_many_questions_at_once_do_not_deadlock(decide):
    choice, _ = decide("""
        ask(0)
        sys.stdout.write(('{"sample": {"viewFor": 0}}' + " " * 2000 + "\\n") * 100)
        sys.stdout.flush()
        assert [json.loads(input())["position"]["id"] for _ in range(100)] == list(range(100))
        ask(1)
    """)
    assert choice == ACTIONS[1]


def beats_random(command):
    games = [
        play_game(
            [load_bot(f"exec:{shlex.join(map(str, command))}")(), load_bot("random")()], seed=s
        )
        for s in range(3)
    ]
    return sum(game.scores[0] - game.scores[1] for game in games) > 0


def test_a_python_bot_plays_the_same_game_as_a_program(tmp_path, capfd):
    (tmp_path / "noisy.py").write_text(
        "import os\nprint('loading')\nclass Noisy:\n"
        "    def __init__(self, step): self.step = step; os.system('echo made')\n"
        "    def choose(self, view, actions): return actions[-self.step % len(actions)]"
    )
    spec = f"{tmp_path}/noisy.py:step=2"
    wrapped = f"exec:{shlex.join([sys.executable, '-m', 'seti_bots.exec', spec])}"
    game = play_game([load_bot(wrapped)(), load_bot("random")()], seed=1)
    assert capfd.readouterr().err.split()[:2] == ["loading", "made"]
    assert game.actions == play_game([load_bot(spec)(), load_bot("random")()], seed=1).actions


def test_a_python_bot_sees_the_true_steps_as_a_program(tmp_path):
    table = holding(85, probes=[at(4, 2)])
    table.play(85, until="proceed")
    view, seen = engine.view(table.state, ME), tmp_path / "seen"
    assert engine.with_stand_ins(view.table) != view.table
    (tmp_path / "noting.py").write_text(
        "from pathlib import Path\nclass Noting:\n    def choose(self, view, actions):\n"
        f"        Path({str(seen)!r}).write_bytes(view.SerializeToString())\n"
        "        return actions[0]"
    )
    command = shlex.join([sys.executable, "-m", "seti_bots.exec", f"{tmp_path}/noting.py"])
    with closing(load_bot(f"exec:{command}")()) as bot:
        bot.on_start(ME, 1)
        bot.choose(view, engine.legal_actions(table.state))
    assert engine.View.FromString(seen.read_bytes()) == view


def test_the_example_plays_whole_games(capfd):
    assert beats_random([sys.executable, EXAMPLES / "exec_bot.py"])
    assert capfd.readouterr().err.count("I scored") == 3


def test_the_one_line_bot_of_the_docs_plays_a_whole_game():
    page = (EXAMPLES.parents[1] / "docs" / "exec.md").read_text()
    (script,) = (line for line in page.splitlines() if line.startswith("while read"))
    bots = [load_bot(f"exec:sh -c {shlex.quote(script)}")(), load_bot("random")()]
    assert engine.is_over(play_game(bots, seed=1).state)


@pytest.mark.tools
def test_the_node_example_looks_ahead_through_whole_games():
    assert beats_random(["node", EXAMPLES / "exec_look_ahead.mjs"])


@pytest.mark.slow
def test_a_program_and_its_children_die_with_their_runner(tmp_path):
    bots = f"{failing_program('sleeps')},random"
    with started(with_bots(tmp_path), "simulate", "--bots", bots) as runner:
        wait_until((tmp_path / "asleep").exists)
        children = psutil.Process(runner.pid).children(recursive=True)
        assert "sleep" in [child.name() for child in children]
        runner.kill()
        wait_until(lambda: not any(map(is_alive, children)))
