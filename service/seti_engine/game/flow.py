"""Running the step stack from one decision to the next.

Each function wants a context that has entered the innermost step, and leaves it so.
"""

from typing import Final

from . import enums as e
from .actions import Option
from .core import Context
from .decisions import Decision
from .solo.choices import decide
from .state import set_price_and_cause
from .turns.free_actions import FREE_ACTIONS, add_free_options

FREE_ACTION_LIMIT: Final = 200
"""The decisions in one turn after which it offers no more free actions (TURN-7)."""
_IDLE: Final = (e.PASS_ROUND, e.END_TURN, e.SKIP, e.PROCEED)


def open_decision(game: Context) -> Decision:
    decision = game.script.operations[game.step.position]
    assert isinstance(decision, Decision), "a state always rests at a decision"
    return decision


def may_act_freely(game: Context) -> bool:
    turn = game.turn
    return not game.locked and game.seat == turn.seat and turn.decisions < FREE_ACTION_LIMIT


def legal_options(game: Context) -> list[Option]:
    options = open_decision(game).options(game)
    if may_act_freely(game):
        add_free_options(game, options)
    return options


def is_legal(game: Context, option: Option) -> bool:
    """Quicker than looking in `legal_options`, since it lists only the option's own kind."""
    if option.free:
        return may_act_freely(game) and FREE_ACTIONS[option.kind].allows(game, option)
    return open_decision(game).allows(game, option)


def idle_option(game: Context) -> Option:
    """What a seat that has left does: it passes, or does as little as it can."""
    options = open_decision(game).options(game)
    # A decision offers at most one of these, and lists it last.
    return options[-1] if options[-1].kind in _IDLE else options[0]


def take(game: Context, option: Option) -> None:
    """Take a legal option, and run on to the next decision."""
    decision, turn = open_decision(game), game.turn
    decisions = turn.decisions = turn.decisions + 1
    if not option.free:
        _answer(game, decision, option)
        run(game)
        return
    game.locked = True
    FREE_ACTIONS[option.kind].take(game, option)
    game.locked = False
    # Mostly the action is over at once, and the turn's own prompt stands.
    if len(game.steps) > 1 or decisions >= FREE_ACTION_LIMIT or _settle(game, decision):
        run(game)


def run(game: Context) -> None:
    """Work through the steps until some player must decide, or the game is over."""
    while game.enter():
        operations, step = game.script.operations, game.step
        position = step.position
        if position == len(operations):
            game.steps.pop()
            continue
        operation = operations[position]
        if not isinstance(operation, Decision):
            step.position = position + 1
            operation.run(game)
        elif game.seat == game.rival:
            step.position = position + 1
            decide(game, operation)
        elif not _settle(game, operation):
            _ask(game, operation)
            return


def _ask(game: Context, decision: Decision) -> None:
    prompt = game.table.prompt
    prompt.seat = game.seat
    prompt.kind = decision.prompt
    prompt.card = game.step.card
    prompt.free_actions = may_act_freely(game)
    prompt.remaining = decision.remaining(game)
    cause = None if game.script is game.ruleset.turns else decision.cause(game).in_state
    set_price_and_cause(prompt, decision.price, cause)


def _answer(game: Context, decision: Decision, option: Option) -> None:
    game.step.position += 1
    if option.kind == e.SKIP:
        decision.skip(game)
    else:
        decision.choose(game, option)


def _settle(game: Context, decision: Decision) -> bool:
    """Make a decision unasked, if it is forced. False if its seat must be asked."""
    # The cheap tests come first: most decisions are asked without listing their options.
    if decision.must_ask(game):
        return False
    waits = decision.waits(game) and may_act_freely(game)
    # Everyone can tell whether there is a free action: any card has a corner, and all else is on
    # the table.
    if waits and game.player.hand_size:
        return False
    options = decision.options(game)
    if waits and len(options) == 1:
        add_free_options(game, options)
    if len(options) > 1:
        return False
    _answer(game, decision, options[0])
    return True
