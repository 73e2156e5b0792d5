"""Our client plays on a server of version 1.0, and says what that server lacks."""

import re
import subprocess
from functools import cache

import pytest
from google.protobuf.descriptor import FieldDescriptor
from google.protobuf.json_format import MessageToDict, ParseDict
from google.protobuf.message_factory import GetMessageClass

import seti_engine as engine
from loadtest import release
from seti_client import BuiltIn, Client, IllegalAnswerError, OldServerError
from seti_client.connection import Stubs
from seti_records import read_record, verify_record
from tests.support.http_clients import Visitor, gateway
from tests.support.server_clients import METHODS

pytestmark = pytest.mark.slow

_NAME_ITS_SCHEMAS = """
import seti_client
from google.protobuf import descriptor_pool
for name in ("Game", "Player", "Admin", "Lobby", "Matchmaking", "Rating"):
    methods = descriptor_pool.Default().FindServiceByName(f"seti.v1.{name}Service").methods
    kinds = [method.input_type for method in methods]
    for kind in kinds:
        kinds += [f.message_type for f in kind.fields if f.message_type not in (None, *kinds)]
    print(*(each.full_name for each in (*methods, *(f for kind in kinds for f in kind.fields))))
"""
_SET = {FieldDescriptor.TYPE_BOOL: True, FieldDescriptor.TYPE_STRING: "th"}


@cache
def released_names():
    """The release's calls, and the fields of their requests at any depth."""
    command = [release.python(), "-c", _NAME_ITS_SCHEMAS]
    return set(subprocess.check_output(command, text=True).split())


def with_each_new_field(kind):
    """Messages of that kind as JSON, each of which sets one field that the release lacks."""
    for field in kind.fields:
        if field.full_name not in released_names():
            # An action of the solo game is never legal on that server, which says so.
            if kind.name != "Action":
                yield {field.name: _SET.get(field.type, 2)}
        elif field.message_type:
            for part in with_each_new_field(field.message_type):
                yield {field.name: [part] if field.is_repeated else part}


def new_requests():
    """Each new call, and each new field of an old one, with what a refusal must say."""
    for name, method in METHODS.items():
        kind = GetMessageClass(method.input_type)
        if method.full_name not in released_names():
            yield method, kind(), f"lacks the call {name}: it is older than version 1.1"
        else:
            for fields in with_each_new_field(method.input_type):
                yield method, ParseDict(fields, kind()), ": it is older than version 1.1"


def stub_of(method):
    def find(stubs: Stubs):
        (stub,) = (each for each in vars(stubs).values() if hasattr(each, method.name))
        return getattr(stub, method.name)

    return find


@pytest.fixture
async def client(old_server, request):
    async with Client(old_server.address) as client:
        await client.register(request.node.name[-40:])
        yield client


async def test_the_sdk_refuses_every_new_call_and_field(client):
    unary = [each for each in new_requests() if not each[0].server_streaming]
    assert len(unary) > 30
    for method, request, saying in unary:
        with pytest.raises(OldServerError, match=saying):
            await client.call(stub_of(method), request)
    assert await client.my_games() == []


async def test_the_sdks_streams_name_what_is_lacking(client):
    game = await client.create_game(seats=[None, BuiltIn("random")])
    wishes = {"facts": True, "position_text": True, "language": "th"}
    for (name, value), lacking in zip(
        wishes.items(), ("facts", "positions", "languages"), strict=True
    ):
        for follow in (client.play, client.watch):
            with pytest.raises(OldServerError, match=f"lacks {lacking}"):
                await anext(follow(game.id, **{name: value}))
    with pytest.raises(OldServerError, match="lacks reports of whose turn"):
        await anext(client.inbox(follow_turns=True))
    with pytest.raises(OldServerError, match="lacks rules past revision 1"):
        await client.find_match(2, rules="house,revision=2")


async def test_the_sdk_gets_what_that_server_does_have_under_a_new_name(client):
    game = await client.create_game(2, rules="publisher,revision=1")
    assert game.settings.rules == engine.parse_rules("publisher")
    assert (await client.get_catalog(1, language="en")).rules_revision == 1
    assert await client.get_profile(season=1) == await client.get_profile()


async def test_the_sdk_plays_a_game_by_drafts(client):
    game, drafted = await client.create_game(seats=[None, BuiltIn("random")], seed=1), 0
    async with client.play(game.id) as seat:
        async for update in seat:
            if update.legal_actions:
                with pytest.raises(IllegalAnswerError, match="lacks answers as text"):
                    await seat.act("pass")
                draft = seat.draft()
                try:
                    while True:
                        draft.take(action := draft.legal_actions[0])
                except engine.DraftEndError:
                    drafted += len(draft.actions)
                    await seat.submit(draft, action)
    assert drafted
    record = await client.get_record(game.id)
    verify_record(record)
    assert engine.new_game(2, record.seed, record.rules).rules_revision == 1


async def test_the_terminal_plays_in_thai_with_hints(new, old_server):
    table = ("--server", old_server.address, "--name", "dao", "--create", "--bots", "random")
    flags = ("--script", "-", "--then", "greedy", "--record", "game.seti", "--lang", "th")
    played = await new.seti("play", *table, *flags, typed="board\nhint\n1\n")
    assert re.search("[ก-ฮ]", played)
    verify_record(read_record(new.folder / "game.seti"))


@pytest.mark.parametrize(
    ("command", "lacking"),
    [
        ("play --solo 3 --name eve", "the solo game"),
        ("bot random --matchmake --pool fast", "the call ListPools"),
        ("leaderboard --season 2", "seasons"),
        ("export --out games", "the call ListFinishedGames"),
        ("competitions", "the call ListCompetitions"),
        ("tournament --bots random --solo 1 --name eve2", "the solo game"),
    ],
)
async def test_a_command_says_what_is_lacking(new, old_server, command, lacking):
    said = await new.seti(*command.split(), "--server", old_server.address, status=1)
    assert f"{old_server.address} lacks {lacking}: it is older than version 1.1" in said


async def test_the_director_takes_that_servers_revision(new, old_server):
    flags = ("--bots", "random,random", "--games", 2, "--clock", "1h+1m", "--out", "out")
    document = await new.json(
        "tournament", *flags, "--server", old_server.address, "--name", "host"
    )
    assert (document["rules_revision"], document["games"], document["forfeited_games"]) == (1, 2, 0)
    verify_record(read_record(new.folder / "out" / "games" / "0002.seti"))


async def test_the_gateway_refuses_every_new_call_and_field(old_server):
    async with gateway([old_server], operator_calls=True) as web:
        visitor = await Visitor(web.url).register("visitor")
        for method, request, saying in new_requests():
            fields = MessageToDict(request)
            if method.client_streaming:
                continue
            if method.server_streaming:
                async with visitor.stream(method.name, **fields) as messages:
                    error = (await anext(messages))["error"]
            else:
                error = (await visitor.post(method.name, **fields)).json()
            assert (error["code"], saying in error["message"]) == ("unimplemented", True), request


async def test_the_site_shows_its_lobby_and_says_what_needs_an_upgrade(old_server, client):
    game = await client.create_game(2, listed=True)
    async with gateway([old_server]) as web:
        visitor = Visitor(web.url)
        assert game.id in (await visitor.get("/lobby")).text
        for path in ("/", "/leaderboards", "/competitions"):
            page = await visitor.get(path)
            assert (page.status_code, "server is too old" in page.text) == (501, True), path
