"""What the rules say of a position, worked out from one view alone."""

from collections.abc import Iterator

from seti.v1 import facts_pb2 as pb
from seti.v1.actions_pb2 import Action
from seti.v1.components_pb2 import Amount
from seti.v1.state_pb2 import GameState, View
from seti_engine.action_ids import option_of
from seti_engine.drafts import imagined, is_to_act, legal_option
from seti_engine.game import enums as e
from seti_engine.game import flow, standing
from seti_engine.game.core import Context, When
from seti_engine.game.pieces import PLAYER
from seti_engine.game.rules.counts import measure
from seti_engine.game.rules.gold import GOLD_SIDES
from seti_engine.game.rulesets import ruleset_of
from seti_engine.game.solo import board, objectives
from seti_engine.game.species import anomalies, exertians
from seti_engine.game.turns.main_actions import MAIN_ACTIONS, Requirement, shortfalls
from seti_engine.game.turns.passing import income_of
from seti_engine.previews import cost_info, preview
from seti_engine.views import revision_of


def facts(view: View, *, actions: bool = True) -> pb.Facts:
    """Every seat's standing and, if the viewer is to act, what each of its actions brings.

    Without `actions` it leaves out the latter, which takes most of the time.
    """
    game = _known(view)
    found = pb.Facts(
        seats=_seats(game, view.seat if view.HasField("seat") else None),
        anomalies=sorted(_anomalies(game), key=lambda anomaly: anomaly.rotations),
        gold_tiles=_gold_tiles(game),
        turning_spaces=_turning_spaces(game),
        solo=_solo(game) if game.solo else None,
    )
    if actions and is_to_act(view):
        game = imagined(view)
        found.actions.extend(preview(game, option) for option in flow.legal_options(game))
        if view.table.prompt.kind == e.PROMPT_KIND_MAIN_ACTION:
            found.unavailable.extend(_unavailable(game))
    return found


def action_facts(action: Action, view: View) -> pb.ActionFacts:
    """What one action brings. Raises IllegalActionError unless the viewer may take it now."""
    game = imagined(view)
    return preview(game, legal_option(game, action))


def price_of(action: Action, view: View) -> list[Amount]:
    """What an action costs the seat to act. Empty if it is free. Any seat's view will do."""
    game, option = _known(view), option_of(action)
    if option is None:
        return []
    game.act_as(view.table.prompt.seat)
    return cost_info(game, option)


def _known(view: View) -> Context:
    """The game with none of the secrets that the viewer can't see."""
    ruleset, state = ruleset_of(revision_of(view)), GameState(table=view.table)
    for seat, player in enumerate(view.table.players):
        if view.HasField("seat") and seat == view.seat:
            state.secrets.append(view.secrets)
        else:
            state.secrets.add(exertians_played=player.exertians_revealed)
    return Context(state, ruleset)


def _unavailable(game: Context) -> Iterator[pb.Unavailable]:
    for kind, rule in enumerate(MAIN_ACTIONS, 1):
        if lacking := rule.requirements(game):
            yield pb.Unavailable(action=e.MainAction(kind), requirements=map(_lack, lacking))
    for card in game.hand:
        if lacking := shortfalls(game, [game.cards[card].cost]):
            playing = e.MAIN_ACTION_PLAY_CARD
            yield pb.Unavailable(action=playing, card=card, requirements=map(_lack, lacking))


def _lack(it: Requirement) -> pb.Requirement:
    return pb.Requirement(kind=it.kind, resource=it.resource, have=it.have, need=it.need)


def _seats(game: Context, viewer: int | None) -> Iterator[pb.SeatFacts]:
    ended = standing.table_if_ended(game)
    unseen = [
        player.exertians_played > len(secrets.exertians_played)
        for player, secrets in zip(game.players, game.state.secrets, strict=True)
    ]
    for seat, player in enumerate(game.players):
        game.act_as(seat)
        danger = exertians.danger_on_board(game) + exertians.danger_on_cards(game)
        # Another seat's cards bear on this one only by taking its penalty away.
        spared = bool(ended.players[seat].points.danger) and any(unseen)
        yield pb.SeatFacts(
            income=[Amount(resource=kind, count=count) for kind, count in income_of(game).items()],
            missions=[_progress(game, mission.card) for mission in player.missions],
            secret_goals=_secret_goals(game) if seat == viewer else (),
            danger=danger,
            projected_score=ended.players[seat].score,
            projected_points=ended.players[seat].points,
            projection_is_exact=not (unseen[seat] or spared),
        )


def _secret_goals(game: Context) -> list[pb.Progress]:
    missions = [card for card in game.hand if isinstance(game.cards[card].mission, When)]
    cards = [*missions, *game.secrets().exertians_played, *game.secrets().exertians_held]
    return [_progress(game, card) for card in cards]


def _progress(game: Context, card: int) -> pb.Progress:
    have, need = standing.progress(game, card)
    return pb.Progress(card=card, have=have, need=need)


def _anomalies(game: Context) -> Iterator[pb.AnomalyFacts]:
    for anomaly in game.table.anomalies:
        yield pb.AnomalyFacts(
            colour=anomaly.colour,
            leader=anomalies.leader_of(game.table, anomaly.colour),
            rotations=anomalies.rotations_until(game, anomaly),
        )


def _gold_tiles(game: Context) -> Iterator[pb.GoldTileFacts]:
    for tile in game.table.gold_tiles:
        side = GOLD_SIDES[tile.side]
        found = pb.GoldTileFacts(side=tile.side, next_points=side.points_at(len(tile.markers)))
        for seat in range(len(game.players)):
            game.act_as(seat)
            found.counts.append(measure(game, side.count))
        yield found


def _solo(game: Context) -> pb.SoloFacts:
    game.act_as(PLAYER)
    found = pb.SoloFacts(
        due=objectives.due(game), missing=objectives.missing(game), next_tech=board.next_tech(game)
    )
    for it in game.table.solo.objectives:
        tasks = [pb.TaskProgress(have=has, need=of) for has, of in objectives.progress(game, it)]
        found.objectives.add(objective=it.objective, tasks=tasks)
    return found


def _turning_spaces(game: Context) -> list[int]:
    discs = game.table.solar_system.next_disc
    return [space for space, layer in enumerate(game.layout().layers) if layer < discs]
