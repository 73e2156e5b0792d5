import re

import pytest

import seti_engine as engine
from seti_bots import BotError, load_bot, play_game

make_random = load_bot("random")


class Diarist:
    def __init__(self):
        self.calls, self.events = "", []

    def on_start(self, seat, seed):
        self.calls, self.seat = "S", seat

    def on_events(self, events):
        self.calls += "e"
        self.events += events

    def choose(self, view, actions):
        assert view.seat == self.seat
        self.calls += "c"
        return actions[-1]

    def on_end(self, view):
        self.calls += "E"

    def close(self):
        self.calls += "X"


class Cheat:
    def choose(self, view, actions):
        return engine.Action()


def test_a_seed_repeats_a_game():
    first, again, other = (play_game([make_random(), make_random()], seed=s) for s in (1, 1, 2))
    assert first == again
    assert first.actions != other.actions
    assert first.scores == list(engine.scores(first.state))


def test_hooks_come_in_order_with_exactly_the_events_of_the_seat():
    bot = Diarist()
    game = play_game([make_random(), bot, make_random()], seed=4)
    assert re.fullmatch("S(e?c)+e?EX", bot.calls)
    state = engine.new_game(players=3, seed=4)
    events = [e for a in game.actions for e in engine.events_for(engine.apply(state, a), 1)]
    assert bot.events == events


def test_an_illegal_answer_raises_and_every_bot_is_still_closed():
    bot = Diarist()
    with pytest.raises(BotError, match="not one of the legal actions"):
        play_game([bot, Cheat()], seed=1)
    assert bot.calls.endswith("X")


def test_with_forfeit_the_game_goes_on_and_those_who_failed_share_last_place():
    game = play_game([Cheat(), make_random(), Cheat()], seed=1, forfeit=True)
    assert engine.is_over(game.state)
    assert (set(game.failures), game.ranks) == ({0, 2}, [2, 1, 2])
