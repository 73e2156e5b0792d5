"""What each player has, with the viewer's own secrets."""

from collections.abc import Iterable, Iterator, Sequence

from seti.v1 import components_pb2 as parts
from seti.v1.state_pb2 import CentaurianMessage, Player
from seti_engine import RIVAL_SEAT
from seti_text import names
from seti_text.language import _, ngettext
from seti_text.position.lines import ViewedPosition, entry, noted, section
from seti_text.prose import joined, printable
from seti_text.rewards import sample_text, short_reward
from seti_text.titles import space_title


def sections(position: ViewedPosition, seat_names: Sequence[str]) -> Iterator[str]:
    for seat, player in enumerate(position.table.players):
        is_rival = seat == RIVAL_SEAT and position.table.HasField("solo")
        # A name is its owner's own text, and two seats may share one, so only numbers recur.
        name = printable(seat_names[seat]) if seat < len(seat_names) else ""
        heading = noted(
            _("Seat {seat}", seat=seat),
            _("the rival") if is_rival else name,
            _("this is you") if position.is_viewer(seat) else "",
            _("has passed") if player.passed and not position.table.over else "",
        )
        lines = _rival(position, player) if is_rival else _player(position, seat, player)
        yield section(heading, [_score(position, seat), *lines, *_aliens(position, seat, player)])


def _score(position: ViewedPosition, seat: int) -> str:
    score, standing = position.table.players[seat].score, position.standing(seat)
    if position.table.over or not position.facts.seats:
        return entry(_("Points so far"), str(score))
    projected = _("{number} if the game ended now", number=standing.projected_score)
    doubt = "" if standing.projection_is_exact else _("hidden cards may change that")
    return entry(_("Points so far"), str(score), projected, doubt)


def _rival(position: ViewedPosition, player: Player) -> Iterator[str]:
    held = {parts.RESOURCE_PUBLICITY: player.publicity, parts.RESOURCE_DATA: player.data}
    yield entry(_("Has"), _amounts(held.items()))
    yield _probes(position, player)
    spaces = len(position.catalog.solo.computer)
    yield entry(_("Computer"), _filled(player.computer_data, spaces))


def _player(position: ViewedPosition, seat: int, player: Player) -> Iterator[str]:
    turn = position.table.turn
    held = {
        parts.RESOURCE_CREDIT: player.credits,
        parts.RESOURCE_ENERGY: player.energy,
        parts.RESOURCE_PUBLICITY: player.publicity,
        parts.RESOURCE_DATA: player.data,
        parts.RESOURCE_CARD: player.hand_size,
    }
    if turn.seat == seat and turn.move_points:
        held[parts.RESOURCE_MOVE] = turn.move_points
    yield entry(_("Has"), _amounts(held.items()))
    income = ((each.resource, each.count) for each in position.standing(seat).income)
    yield entry(_("Income"), _amounts(income))
    if not position.is_viewer(seat):
        yield entry(_("Known to be in the hand"), _titles(player.known_cards))
    yield _probes(position, player)
    yield entry(_("Techs"), joined(map(names.tech_name, player.techs)))
    yield entry(_("Computer"), *_computer(position, player))
    for mission in player.missions:
        covered = entry(_("covered parts"), joined(map(str, sorted(mission.covered))))
        yield entry(_("Open mission"), position.played_line(mission.card, covered))
    yield entry(_("Completed missions"), _titles(player.completed_missions))
    for card in player.end_game_cards:
        yield entry(_("End-game card"), position.played_line(card))


def _computer(position: ViewedPosition, player: Player) -> Iterator[str]:
    """What its empty spaces would give, and its techs."""
    spaces = position.catalog.computer
    yield _filled(player.computer_data, len(spaces))
    slots = {slot.position: slot for slot in player.tech_slots}
    for space in spaces:
        slot = slots.get(space.position)
        reward = short_reward(space.with_tech if slot else space.reward)
        if reward and space.position > player.computer_data:
            yield _("space {space} gives {reward}", space=space.position, reward=reward)
        if slot and not slot.filled and (tech := position.index.techs.get(slot.tech)):
            reward = short_reward(tech.lower)
            yield _("the space below {space} gives {reward}", space=space.position, reward=reward)


def _aliens(position: ViewedPosition, seat: int, player: Player) -> Iterator[str]:
    secrets = position.view.secrets if position.is_viewer(seat) else None
    yield entry(_("Exofossils"), str(player.exofossils or ""))
    for at, capsule in enumerate(player.capsules):
        yield entry(
            _("Capsule {number}", number=capsule.id),
            space_title(position.view, capsule.space),
            _("from {planet}", planet=names.body_name(capsule.origin)),
            entry(_("its sample"), sample_text(secrets.capsules[at]) if secrets else ""),
        )
    yield from (_message(position, message) for message in player.messages)
    if player.exertians_held or player.exertians_played or position.standing(seat).danger:
        yield _(
            "Exertian cards: {held} held, {played} played; known danger: {danger}",
            held=player.exertians_held,
            played=player.exertians_played,
            danger=position.standing(seat).danger,
        )
    for card in secrets.exertians_held if secrets else ():
        yield entry(_("Exertian card, held"), position.played_line(card))
    for card in secrets.exertians_played if secrets else player.exertians_revealed:
        yield entry(_("Exertian card, played"), position.played_line(card))


def _message(position: ViewedPosition, message: CentaurianMessage) -> str:
    return entry(
        _("Message that arrives at {score} points", score=message.arrives_at),
        position.played_line(message.card) if message.card else _("The message tile"),
    )


def _probes(position: ViewedPosition, player: Player) -> str:
    return entry(_("Probes"), joined(space_title(position.view, at) for at in player.probes))


def _filled(filled: int, spaces: int) -> str:
    return ngettext(
        "{filled} of {count} space filled",
        "{filled} of {count} spaces filled",
        spaces,
        filled=filled,
    )


def _amounts(amounts: Iterable[tuple[int, int]]) -> str:
    return joined(names.amount_text(*each) for each in amounts)


def _titles(cards: Iterable[int]) -> str:
    return joined(map(names.card_title, cards))
