"""A competition whose games have left Redis for the archive."""

from seti.v1.game_pb2 import Game
from tests.support.archives import left_the_store, listed_ids
from tests.support.competitions import Cup
from tests.support.server_clients import refusal


async def test_archived_games_are_private_until_their_set_is_published(server, ada, eve):
    cup, other = await Cup.open(ada), await Cup.open(ada, "another")
    first_set, half_a_set = await cup.finished(1, 2), await cup.finished(3)
    await other.publish(await other.finished(1, 2), 2)
    await left_the_store(server, *(Game(id=each) for each in first_set + half_a_set))
    assert await listed_ids(eve, competition="spring CUP") == []

    await cup.publish(first_set, 2)

    assert await listed_ids(eve, competition="spring CUP", page_size=1) == first_set[::-1]
    assert await listed_ids(eve) == []
    newest = (await eve.ListFinishedGames(competition=cup.name)).games[0]
    record = (await eve.GetRecord(game_id=newest.id)).record
    assert [seat.name for seat in newest.seats] == list(record.names) == ["Wide", "Deep"]
    assert (newest.settings.seed, record.seed) == (b"", b"")
    for call in (eve.GetGame, eve.GetRecord):
        with refusal("PERMISSION_DENIED"):
            await call(game_id=half_a_set[0])

    await ada.DeleteCompetition(name=cup.name)
    with refusal("COMPETITION_NOT_FOUND"):
        await listed_ids(eve, competition=cup.name)


async def test_an_erased_name_leaves_the_standings_and_the_games(operator, ada, bob, eve):
    cup = await Cup.open(ada, entrants=("Deep", ("Bob's best", "Bob")))
    await cup.publish(await cup.finished(1, 2), 2)

    for player in (bob, ada):
        await operator.ErasePlayer(name=player.name)

        reply = await eve.GetCompetition(name=cup.name)
        games = await eve.ListCompetitionGames(name=cup.name)
        shown = f"{reply}{games}{await eve.GetGame(game_id=games.games[0].game_id)}"
        assert player.name not in shown
        assert player.id not in shown
    assert [(s.name, s.games) for s in reply.standings] == [("Deep", 2), ("(erased)", 2)]


async def test_a_competitions_games_are_listed_by_player(server, ada, bob, eve):
    cup = await Cup.open(ada, entrants=("Deep", ("Bob's best", "Bob")))
    played = await cup.create(1, forfeited_seats=[0])
    await bob.JoinGame(game_id=played.id)
    await bob.Resign(game_id=played.id)
    game_ids = [played.id, *await cup.finished(2)]
    await cup.publish(game_ids, 2)
    await left_the_store(server, *(Game(id=each) for each in game_ids))

    assert await listed_ids(eve, competition=cup.name, player_name="bob") == [played.id]
    assert await listed_ids(eve, competition=cup.name, player_name="eve") == []
