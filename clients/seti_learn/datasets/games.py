"""From a finished game, recorded or just played, to the arrays of its decisions."""

from collections.abc import Callable, Collection, Sequence

import numpy as np

import seti_engine as engine
from seti_bots import Bot, BotError, play_game
from seti_engine import Action, FastState, GameState
from seti_learn.datasets.files import Arrays
from seti_learn.encoding import SIZE, encode
from seti_learn.episode import EpisodeSettings, rank_reward
from seti_records import Record, RecordError, state_at


def recorded_game(number: int, record: Record, names: Collection[str]) -> Arrays:
    """The decisions of the players with these names, or of all. The autopilot's are left out."""
    decisions = [
        (it.action, not it.autopilot and (not names or record.names[it.seat] in names))
        for it in record.decisions
    ]
    scores, ranks = [it.score for it in record.results], [it.rank for it in record.results]
    return _arrays(number, state_at(record, 1), decisions, scores, ranks)


def played_game(
    number: int, seed: int, settings: EpisodeSettings, bots: Sequence[Callable[[], Bot]]
) -> Arrays:
    """Game `number` of a run. The bots fill the seats in turn, and move on one with each game."""
    # Runs with neighbouring seeds share no game, so one can be held out from the other.
    deal = b"data set %d, game %d" % (seed, number)
    try:
        seated = [bots[(seat + number) % len(bots)]() for seat in range(settings.players)]
        game = play_game(seated, seed=deal, rules=settings.rules, species=settings.species)
    except Exception as error:
        raise BotError(f"a bot failed in game {number}: {type(error).__name__}: {error}") from error
    start = engine.new_game(settings.players, deal, settings.rules, settings.species)
    decisions = [(action, True) for action in game.actions]
    return _arrays(number, start, decisions, game.scores, game.ranks)


def _arrays(
    number: int,
    start: GameState,
    decisions: Sequence[tuple[Action, bool]],
    scores: Sequence[int],
    ranks: Sequence[int],
) -> Arrays:
    """Each action comes with whether to keep it."""
    state, rows, row = FastState(start), sum(keep for _, keep in decisions), 0
    observations = np.zeros((rows, SIZE), np.uint8)
    masks = np.zeros((rows, engine.ACTION_COUNT), np.bool_)
    actions, seats = np.zeros((2, rows), int)
    for count, (action, keep) in enumerate(decisions, 1):
        try:
            action_id = engine.action_id(action)
            if keep:
                actions[row], seats[row] = action_id, state.to_act()
                observations[row] = np.frombuffer(encode(state, state.to_act()), np.uint8)
                masks[row, state.legal_ids()] = True
                row += 1
            state.apply(action_id)
        except engine.SetiError:
            raise RecordError(f"decision {count} is not legal.") from None
    if not state.is_over() or state.scores() != list(scores):
        raise RecordError("its decisions don't lead to its results.")
    outcomes = [rank_reward(ranks, seat) for seat in range(len(ranks))]
    return {
        "observations": observations,
        "masks": masks,
        "actions": actions,
        "scores": np.array(scores)[seats],
        "ranks": np.array(ranks)[seats],
        "outcomes": np.array(outcomes)[seats],
        "seats": seats,
        "games": np.full(rows, number),
    }
