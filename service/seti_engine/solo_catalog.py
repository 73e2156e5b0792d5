"""The declarations of the solo game, as the catalog's messages."""

from collections.abc import Iterable

from seti.v1 import catalog_pb2 as pb
from seti_engine.describing import amount_info, condition_info, effects_info, trigger_info
from seti_engine.game import enums as e
from seti_engine.game.core import Effect, Ruleset
from seti_engine.game.solo import actions, board, objectives
from seti_engine.game.solo.action_cards import ACTION_CARDS, ADVANCED, BASIC
from seti_engine.game.solo.flights import Fly
from seti_engine.game.solo.objective_tiles import LEVELS, TASKS, Task


def solo_info(ruleset: Ruleset) -> pb.SoloInfo:
    return pb.SoloInfo(
        difficulties=[
            pb.DifficultyInfo(
                stars=stars,
                track=difficulty.track,
                start=difficulty.start,
                advanced_cards=difficulty.advanced,
                objectives=difficulty.objectives,
            )
            for stars, difficulty in board.DIFFICULTIES.items()
        ],
        action_cards=[_action_card(card, ruleset) for card in ACTION_CARDS.values()],
        objectives=[
            pb.ObjectiveInfo(
                objective=number,
                id=f"{'I' * level}.{place}",
                level=level,
                tasks=map(_task, TASKS[number]),
            )
            for level, numbers in enumerate(LEVELS, 1)
            for place, number in enumerate(numbers, 1)
        ],
        computer=[
            pb.ComputerSpaceInfo(position=position, reward=_reward(gains, ruleset))
            for position, gains in enumerate(board.COMPUTER_REWARDS, 1)
        ],
        computer_tech=_reward(actions.COMPUTER_TECH_REWARD, ruleset),
        empty_reserve=_reward(board.EMPTY_RESERVE_REWARD, ruleset),
        resource_progress=board.RESOURCE_PROGRESS,
        tuck_progress=board.TUCK_PROGRESS,
        objectives_due=objectives.DUE,
        objective_missing=_reward([objectives.MISSING_REWARD], ruleset),
        objective_points=objectives.POINTS_FOR_EACH_LEFT,
        exertian_limit=actions.EXERTIAN_LIMIT,
    )


def _reward(effects: Iterable[Effect], ruleset: Ruleset) -> pb.Reward:
    return pb.Reward(effects=effects_info(effects, ruleset))


def _action_card(card: actions.ActionCard, ruleset: Ruleset) -> pb.ActionCardInfo:
    later = e.ACTION_CARD_KIND_ADVANCED if card in ADVANCED else e.ACTION_CARD_KIND_SPECIES
    return pb.ActionCardInfo(
        card=card.number,
        id=f"S.{card.number}",
        kind=e.ACTION_CARD_KIND_BASIC if card in BASIC else later,
        species=card.species,
        arrow=card.arrow,
        actions=[_action(action, ruleset) for action in card.actions],
    )


def _action(action: actions.RivalAction, ruleset: Ruleset) -> pb.RivalActionInfo:
    info = pb.RivalActionInfo(kind=action.kind, gain=_reward(action.gain, ruleset))
    match action:
        case actions.SwapForSpecies():
            info.side = action.side
        case actions.RivalResearch() if action.cost:
            info.cost.CopyFrom(amount_info(action.cost))
        case actions.RivalScan():
            info.signals.CopyFrom(_reward(action.signals, ruleset))
        case Fly():
            for planet, moves in action.targets.items():
                info.flight.targets.add(planet=planet, moves=moves)
            info.flight.craft = action.prefer
            info.flight.only_lands = action.only_lands
            info.flight.takes_sample = action.takes_sample
    return info


def _task(task: Task) -> pb.TaskInfo:
    goal = condition_info(task.goal) if task.goal else None
    return pb.TaskInfo(when=map(trigger_info, task.when), goal=goal)
