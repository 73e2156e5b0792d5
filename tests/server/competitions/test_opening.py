"""Making, listing, taking up and deleting competitions."""

import asyncio

import pytest

from tests.support.competitions import KEY, Cup, in_memory_only, opening
from tests.support.matchmaking import pages
from tests.support.server_clients import Caller, refusal, register, succeeds

ADMIN = "the operator's own token"


async def names(address, **request):
    return [each.name for each in (await Caller(address).ListCompetitions(**request)).competitions]


async def test_anyone_reads_a_competition_under_any_spelling_but_never_its_secrets(address, ada):
    settings = {"players": 2, "seed": b"a secret seed", "species": [1, 2]}
    await Cup.open(ada, "ถ้วย Cup", title="<b>Spring</b>", settings=settings)

    reply = await Caller(address).GetCompetition(name=" ถ้วย  CUP")

    found = reply.competition
    assert (found.name, found.title, found.organiser_name) == ("ถ้วย Cup", "<b>Spring</b>", "Ada")
    assert (found.entrants, found.planned_games, found.published_games) == (2, 4, 0)
    assert [(line.name, line.games) for line in reply.standings] == [("Deep", 0), ("Wide", 0)]
    assert not found.settings.seed
    assert not found.settings.species
    assert KEY.encode() not in reply.SerializeToString()


async def test_competitions_are_paged_newest_first_and_by_organiser(address, ada, bob):
    for number, organiser in enumerate([ada, bob, ada, ada, bob]):
        await Cup.open(organiser, f"cup {number}")

    for organiser, expected in (("", [4, 3, 2, 1, 0]), ("ADA", [3, 2, 0])):
        found = await pages(bob.ListCompetitions, "competitions", organiser=organiser, page_size=2)
        assert [each.name for page in found for each in page] == [f"cup {n}" for n in expected]


@in_memory_only
async def test_only_the_same_tournament_takes_a_competition_up_again(ada, bob):
    cup = await Cup.open(ada)
    await cup.publish(await cup.finished(1, 2), 2)

    assert (await Cup.open(ada)).competition.id == cup.competition.id
    with refusal("NAME_TAKEN", 'organised by "Ada"'):
        await Cup.open(bob, "SPRING CUP")
    with refusal("NAME_TAKEN", "another of your tournaments"):
        await Cup.open(ada, key="the key of another tournament")
    for change, saying in (
        ({"entrants": ("Wide", "Deep")}, "other entrants"),
        ({"entrants": ("Deep", ("Wide", "Bob"))}, "other entrants"),
        ({"settings": {"players": 3}}, "another table size"),
        ({"planned_games": 1}, "2 games, more than the 1 planned"),
    ):
        with refusal("COMPETITION_CONFLICT", saying):
            await Cup.open(ada, **change)


@in_memory_only
async def test_more_games_and_entrants_reopen_a_finished_competition(ada):
    cup = await Cup.open(ada)
    await cup.publish(await cup.finished(1, 2), 2, finished=True)
    assert (await Cup.open(ada)).competition.finished

    await Cup.open(ada, entrants=("Deep", "Wide", "Late"), planned_games=8)

    reply = await ada.GetCompetition(name=cup.name)
    assert (reply.competition.finished, reply.competition.planned_games) == (False, 8)
    assert [(s.name, s.games) for s in reply.standings] == [("Deep", 2), ("Wide", 2), ("Late", 0)]


@in_memory_only
async def test_validating_changes_nothing(address, ada):
    await Cup.open(ada, validate_only=True)
    assert await names(address) == []

    cup = await Cup.open(ada)
    await Cup.open(ada, planned_games=8, validate_only=True)
    assert (await ada.GetCompetition(name=cup.name)).competition == cup.competition


@in_memory_only
async def test_nobody_is_entered_under_another_players_name(address, ada, bob, eve):
    cup = await Cup.open(ada, entrants=("E\u200bVE", ("Ada", "bob"), ("Champion", "eve")))
    await register(address, "Champion")
    await Cup.open(ada, entrants=("E\u200bVE", ("Ada", "bob"), ("Champion", "eve")))

    standings = (await ada.GetCompetition(name=cup.name)).standings

    assert [(line.name, line.player_id, line.player_name) for line in standings] == [
        ("E\u200bVE (local bot)", "", ""),
        ("Bob", bob.id, "Bob"),
        ("Champion", eve.id, "Eve"),
    ]


async def test_a_bad_request_is_refused_with_its_cause(server):
    ada = await register(server.address, "Ada")
    await register(server.address, "Bob")
    for fields, saying in (
        ({"name": " "}, "competition's name is empty"),
        ({"name": "x" * 41}, "at most 40"),
        ({"title": "a\x1b[2J"}, "U+001B"),
        ({"entrants": ("Deep", "a\u202eb")}, "U+202E"),
        ({"entrants": ("Deep", "x" * 201)}, "at most 200"),
        ({"entrants": ("Deep", "DEEP")}, "entered twice"),
        ({"entrants": (("a", "Bob"), ("b", "bob"))}, "entered twice"),
        ({"entrants": ("Deep", ("Me", "Ada"))}, "organiser can't be an entrant"),
        ({"entrants": ("Deep",)}, "2 to 128"),
        ({"entrants": map(str, range(129))}, "2 to 128"),
        ({"key": "short"}, "16 to 128"),
        ({"planned_games": 0}, "at least one game"),
        ({"settings": {"players": 5}}, "2 to 4"),
        ({"settings": {"players": 1, "rules": {"solo": 3}}}, "can't be of solo games"),
    ):
        with refusal("INVALID_REQUEST", saying):
            await Cup.open(ada, **fields)
    with refusal("PLAYER_NOT_FOUND"):
        await Cup.open(ada, entrants=("Deep", ("Wide", "nobody")))
    assert await names(server.address) == []


async def test_the_limits_hold_for_calls_at_once_and_deleting_makes_room(start_server, store_url):
    limits = {"max_competitions_per_player": 2, "max_games_per_competition": 4}
    address = (await start_server(redis=store_url, **limits)).address
    ada, bob = await register(address, "Ada"), await register(address, "Bob")

    made = await asyncio.gather(*(succeeds(ada.OpenCompetition(opening(n))) for n in "abcdef"))

    assert sum(made) == 2
    kept = (await names(address))[0]
    with refusal("LIMIT_REACHED", "Delete one"):
        await Cup.open(ada, "g", validate_only=True)
    with refusal("LIMIT_REACHED", "at most 4 games, not 6"):
        await Cup.open(ada, kept, planned_games=6)
    await Cup.open(ada, kept)
    await Cup.open(bob, "g")
    await ada.DeleteCompetition(name=kept)
    await Cup.open(ada, "h")


@pytest.mark.parametrize("by_operator", [False, True])
async def test_the_organiser_or_the_operator_deletes_it(start_server, store_url, by_operator):
    address = (await start_server(redis=store_url, admin_token=ADMIN)).address
    ada, bob = await register(address, "Ada"), await register(address, "Bob")
    cup = await Cup.open(ada)
    game_ids = await cup.finished(1, 2)
    await cup.publish(game_ids, 2)
    with refusal("PERMISSION_DENIED", "Only its organiser"):
        await bob.DeleteCompetition(name=cup.name)

    delete = Caller(address, ADMIN).RemoveCompetition if by_operator else ada.DeleteCompetition
    await delete(name=cup.name)

    assert await names(address) == await names(address, organiser="Ada") == []
    with refusal("COMPETITION_NOT_FOUND"):
        await delete(name=cup.name)
    again = await Cup.open(ada)
    assert not (await bob.ListCompetitionGames(name=cup.name)).games
    with refusal("PERMISSION_DENIED", "private"):
        await bob.GetGame(game_id=game_ids[0])
    with refusal("COMPETITION_NOT_FOUND"):
        await cup.create(3)
    with refusal("PERMISSION_DENIED", "not created for"):
        await again.publish(game_ids, 2)


@pytest.mark.parametrize(("retention", "left"), [(0.001, []), (3600, ["Spring cup"])])
async def test_a_competition_goes_after_its_retention(start_server, store_url, retention, left):
    server = await start_server(redis=store_url, competition_retention=retention)
    await Cup.open(await register(server.address, "Ada"))
    await asyncio.sleep(0.002)

    await server.replica.competitions.sweep()

    assert await names(server.address) == left


async def test_a_damaged_or_newer_competition_costs_no_other(start_server, redis_url, redis_server):
    address = (await start_server(redis=redis_url, admin_token=ADMIN)).address
    ada = await register(address, "Ada")
    await Cup.open(ada, "sound")
    before = set(redis_server.client.keys("*{competitions}*"))
    for field, value, reason in (
        ("summary", b"\x01\xff", "INTERNAL"),
        ("summary", b"", "INTERNAL"),
        ("standings", b"\x01", "INTERNAL"),
        ("summary", b"\x02", "NEWER_FORMAT"),
    ):
        await Cup.open(ada)
        [key] = set(redis_server.client.keys("*{competitions}*")) - before
        redis_server.client.hset(key, field, value)

        with refusal(reason):
            await ada.GetCompetition(name="Spring cup")
        assert "sound" in await names(address)
        await Caller(address, ADMIN).RemoveCompetition(name="Spring cup")
        assert set(redis_server.client.keys("*{competitions}*")) == before
