"""The players through which an organiser runs bots."""

import asyncio

from tests.support.server_clients import Caller, play_out, refusal, register

ADMIN = "the operator's own token"


async def seat_player(address, organiser, seat):
    reply = await organiser.GetSeatPlayer(seat=seat)
    return reply.player, Caller(address, reply.token)


async def test_seat_players_play_their_organisers_game_where_registration_is_closed(start_server):
    server = await start_server(registration="closed", admin_token=ADMIN)
    created = await Caller(server.address, ADMIN).CreatePlayer(name="x" * 40)
    host = Caller(server.address, created.token)
    seats = [await seat_player(server.address, host, seat) for seat in range(2)]
    reserved = [{"player_name": account.name} for account, _ in seats]
    game = (await host.CreateGame(seats=reserved, organise_only=True)).game

    await asyncio.gather(*(play_out(player, game.id) for _, player in seats))

    assert len((await host.GetRecord(game_id=game.id)).record.results) == 2
    assert {account.organiser_id for account, _ in seats} == {created.player.id}


async def test_the_token_is_the_same_each_time_until_the_organisers_is_replaced(address, ada, bob):
    first, again = await asyncio.gather(ada.GetSeatPlayer(seat=3), ada.GetSeatPlayer(seat=3))
    assert first == again
    assert (await bob.GetSeatPlayer(seat=3)).player.id != first.player.id

    rotated = Caller(address, (await ada.RotateToken()).token)
    account, player = await seat_player(address, rotated, 3)

    assert (await player.GetPlayer()).player == account == first.player
    with refusal("UNAUTHENTICATED"):
        await Caller(address, first.token).GetPlayer()


async def test_a_seat_player_is_no_way_round_closed_registration(address, ada):
    _, player = await seat_player(address, ada, 0)
    game = (await ada.CreateGame(settings={"players": 2})).game
    for call in (
        player.CreateGame(settings={"players": 2}),
        player.JoinGame(game_id=game.id),
        player.GetSeatPlayer(seat=0),
        player.Queue().read(),
    ):
        with refusal("PERMISSION_DENIED", "seat player"):
            await call
    with refusal("INVALID_REQUEST", "0 to 3"):
        await ada.GetSeatPlayer(seat=4)


async def test_a_stranger_cannot_take_a_seat_players_name_first(address, ada):
    name = (await ada.GetSeatPlayer(seat=0)).player.name.replace("seat 0", "seat 1")
    for spelling in (name, name.upper(), name.replace(" ", "  ") + "\u2800"):
        with refusal("NAME_TAKEN", "a seat player's"):
            await register(address, spelling)
    assert (await ada.GetSeatPlayer(seat=1)).player.name == name
