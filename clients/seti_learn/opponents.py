"""The bots at the learner's table, for one game."""

from collections.abc import Callable, Mapping
from contextlib import ExitStack
from typing import SupportsIndex

import seti_engine as engine
from seti_bots import Bot
from seti_bots.play import LocalSeat, bot_seed
from seti_learn.episode import Episode


class Opponents:
    """Each bot is called as `play_game` would call it in the game of that seed."""

    def __init__(self, episode: Episode, seed: int, bots: Mapping[int, Callable[[], Bot]]) -> None:
        self._episode = episode
        secret = engine.seed_bytes(seed)
        self._seats = {n: LocalSeat(n, bots[n], bot_seed(secret, n), forfeit=False) for n in bots}
        with ExitStack() as closing:
            for seat in self._seats.values():
                closing.callback(seat.close)
                seat.start()
            self.close = closing.pop_all().close
        drivers = {number: seat.driver for number, seat in self._seats.items()}
        self._listeners = {n: driver for n, driver in drivers.items() if driver and driver.listens}

    def apply(self, action_id: SupportsIndex) -> None:
        """Take an action of any seat, and tell the bots what happened."""
        events = self._episode.apply(action_id, with_events=bool(self._listeners))
        for number, driver in self._listeners.items():
            driver.hear(engine.events_for(events, number))

    def play(self) -> None:
        """Until the learner is to act, or the game is over."""
        game = self._episode.state
        while not game.is_over() and game.to_act() in self._seats:
            self.apply(engine.action_id(self._seats[game.to_act()].choose(game.to_state())))
        if game.is_over():
            for seat in self._seats.values():
                seat.end(game.to_state())
