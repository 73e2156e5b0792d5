"""What `greedy` and `search` promise: legal, repeatable, honest and sensible play."""

import gc
import os
import subprocess
import sys
from collections import Counter
from itertools import combinations
from random import Random

import pytest

import seti_engine as engine
from seti_bots import load_bot, play_game
from seti_bots.greedy import GreedyBot
from seti_bots.search import SearchBot
from tests.support.recorded_games import busy_choice

SPECIES = ["mascamites", "anomalies", "oumuamua", "centaurians", "exertians"]


def quick_search():
    return SearchBot(positions=100)


class Timed(SearchBot):
    """Is told of the same clock at every decision."""

    def __init__(self, seconds, positions):
        super().__init__(positions)
        self.seconds = seconds

    def choose(self, view, actions):
        self.on_clock(self.seconds, 0)
        return super().choose(view, actions)


def against_random(bot, seed=1):
    return play_game([bot, load_bot("random")()], seed=seed)


def test_greedy_beats_medium_and_medium_beats_random():
    totals = Counter()
    for seed in range(3):
        names = ["greedy", "medium", "random"] * 2
        names = names[seed : seed + 3]
        game = play_game([load_bot(name)() for name in names], seed=seed, rules="publisher")
        totals.update(dict(zip(names, game.scores, strict=True)))
    assert totals["greedy"] > 3 * 180 > totals["medium"] > 3 * totals["random"]


@pytest.mark.slow
def test_search_scores_more_than_greedy_on_the_same_deals():
    def total(make):
        games = [play_game([make()], seed=seed, rules="publisher", solo=3) for seed in range(10)]
        return sum(game.scores[0] for game in games)

    assert total(SearchBot) > total(GreedyBot)


def test_greedy_uses_the_whole_game_and_no_turn_drags_on():
    game = play_game([GreedyBot() for _ in range(4)], seed=3)
    kinds = "".join(f"{action.WhichOneof('kind')} " for action in game.actions)
    for kind in ("launch", "orbit", "land", "scan", "analyze", "research", "play_card", "tuck"):
        assert kind in kinds.split()
    assert max(len(turn.split()) for turn in kinds.split("end_turn")) < 60
    assert sum(player.credits + player.energy for player in game.state.table.players) <= 12


@pytest.mark.slow
@pytest.mark.parametrize(("number", "species"), list(enumerate(combinations(SPECIES, 2))))
def test_both_play_every_pair_of_species_under_both_presets(number, species):
    bots = [quick_search(), GreedyBot(), GreedyBot(), GreedyBot()][: 2 + number % 3]
    rules = ("house", "publisher")[number % 2]
    game = play_game(bots, seed=number, rules=rules, species=species)
    assert all(alien.species for alien in game.state.table.aliens)
    assert min(game.scores) >= 80


@pytest.mark.parametrize(("make", "every"), [(GreedyBot, 3), (quick_search, 17)])
def test_a_fresh_bot_answers_any_decision_of_another_players_game(make, every):
    rng = Random(every)
    for seed in range(3):
        state = engine.new_game(players=3, seed=seed, species=SPECIES[seed * 2 - seed // 2 :][:2])
        while not engine.is_over(state):
            legal = engine.legal_actions(state)
            if rng.randrange(every) == 0:
                view = engine.view(state, engine.to_act(state))
                untouched = view.SerializeToString()
                assert make().choose(view, list(legal)) in legal
                assert view.SerializeToString() == untouched
            engine.apply(state, busy_choice(legal, rng))


def test_a_bot_whose_choices_are_overruled_still_answers_legally():
    rng, bot, state = Random(1), GreedyBot(), engine.new_game(players=2, seed=5)
    while not engine.is_over(state):
        legal = engine.legal_actions(state)
        choice = bot.choose(engine.view(state, engine.to_act(state)), legal)
        assert choice in legal
        engine.apply(state, choice if rng.random() < 0.8 else busy_choice(legal, rng))


@pytest.mark.slow
@pytest.mark.parametrize("make", [GreedyBot, quick_search])
@pytest.mark.parametrize("solo", [None, 3])
def test_planning_leaves_nothing_for_the_garbage_collector(make, solo):
    def play():
        play_game([make(), *([] if solo else [GreedyBot()])], seed=1, solo=solo)

    play()
    gc.collect()
    gc.disable()
    try:
        play()
        assert gc.collect() == 0
    finally:
        gc.enable()


@pytest.mark.slow
def test_games_repeat_under_any_hash_seed():
    script = (
        "from seti_bots import play_game\n"
        "from seti_bots.greedy import GreedyBot\n"
        "from seti_bots.search import SearchBot\n"
        "game = play_game([SearchBot(150), GreedyBot(), GreedyBot()], seed=9)\n"
        "print([action.SerializeToString() for action in game.actions])"
    )
    games = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": hash_seed}
        )
        for hash_seed in ("0", "1", "4242")
    }
    assert len(games) == 1


def test_search_plans_only_one_turn_in_its_last_second():
    assert against_random(Timed(0.5, 10**9)).actions == against_random(GreedyBot()).actions


@pytest.mark.slow
def test_an_ample_clock_changes_nothing():
    assert against_random(Timed(36_000, 30)).actions == against_random(SearchBot(30)).actions


def test_the_clock_ends_a_search_that_its_budget_would_not():
    assert against_random(Timed(1.0, 10**9)).ranks == [1, 2]


@pytest.mark.parametrize("positions", [0, -5, 2.5, "many", True])
def test_a_budget_that_is_no_count_is_refused(positions):
    with pytest.raises(engine.SetiError, match="positions must be a whole number"):
        SearchBot(positions)
