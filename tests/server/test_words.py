"""Each call's own language, positions as text, and answers by text."""

import pytest

import seti_engine as engine
from seti.v1.game_service_pb2 import Answer
from seti_text import action_labels, action_text, catalog_in, position_text
from seti_text.language import using
from tests.support.matchmaking import next_of
from tests.support.server_clients import reason_of, refusal, register, start_game, to_act

NAMES = ["Ada", "Bob"]


@pytest.fixture
async def table(server):
    """The player who is to act, the other, the game's id, and the first one's update."""
    players = [await register(server.address, name) for name in NAMES]
    game_id = await start_game(players, seed=b"seed")
    mine, update = await to_act(players, game_id)
    return mine, players[1 - update.seat], game_id, update


async def test_streams_of_one_game_each_keep_their_language(table):
    mine, _, game_id, first = table
    asked = {"game_id": game_id, "include_labels": True, "after_version": first.version}
    watchers = [mine.WatchGame(**asked, language=tag) for tag in ("th-TH", "", "th")]
    for watcher in watchers:
        await next_of(watcher, "update")

    await mine.SubmitAction(game_id=game_id, answer=Answer(version=first.version, action_index=0))

    lines = [(await next_of(watcher, "update")).event_labels[0] for watcher in watchers]
    assert [line.split()[1] for line in lines] == ["สอด", "tucks", "สอด"]


@pytest.mark.parametrize("language", ["en", "th"])
async def test_every_call_words_its_update_as_asked(table, language):
    mine, _, game_id, first = table
    asked = {"include_labels": True, "include_position_text": True, "language": language}
    updates = [
        (await mine.GetUpdate(game_id=game_id, **asked)).update,
        (await mine.PreviewActions(game_id=game_id, version=first.version, **asked)).update,
        await (await mine.attach(game_id, **asked)).update(),
        await next_of(mine.FollowGame(attach={"game_id": game_id, **asked}), "update"),
        await next_of(mine.WatchGame(game_id=game_id, **asked), "update"),
    ]
    for update in updates:
        assert update.position_text == position_text(update.view, NAMES, language=language)
        labels = action_labels(update.legal_actions, update.view, language=language)
        assert update.action_labels == labels
        titles = [each.title for each in update.action_label_parts]
        assert [label.partition(":")[0] for label in labels] == titles
    assert not first.position_text


async def test_the_position_can_be_had_without_labels(table):
    mine, _, game_id, _ = table
    update = (await mine.GetUpdate(game_id=game_id, include_position_text=True)).update
    assert update.position_text
    assert not update.action_labels
    assert not update.HasField("facts")


async def test_the_catalog_comes_in_the_language_asked_for(table):
    mine = table[0]
    assert (await mine.GetCatalog(language="th")).catalog == catalog_in("th") != engine.catalog()
    assert (await mine.GetCatalog()).catalog == engine.catalog()


async def test_an_unknown_language_is_refused_by_every_call(table):
    mine, _, game_id, _ = table
    asked = {"game_id": game_id, "language": "xx"}
    for call in (
        lambda: mine.GetCatalog(language="xx"),
        lambda: mine.GetUpdate(**asked),
        lambda: mine.PreviewActions(**asked),
        lambda: mine.SubmitAction(**asked),
        lambda: mine.WatchGame(**asked).read(),
        lambda: mine.FollowGame(attach=asked).read(),
    ):
        with refusal("INVALID_REQUEST", "no language 'xx'. Choose one of: en, th"):
            await call()
    with refusal("INVALID_REQUEST", "no language 'xx'"):
        await (await mine.attach(**asked)).update()


async def test_an_answer_by_text_is_applied_once_however_often_it_is_sent(table):
    mine, _, game_id, first = table

    def send(action):
        answer = Answer(version=first.version, action_text=action_text(action).upper())
        return mine.SubmitAction(game_id=game_id, answer=answer)

    chosen = first.legal_actions[1]
    replies = [(await send(chosen)).accepted.version for _ in range(2)]

    assert replies == [first.version + 1] * 2
    update = (await mine.GetUpdate(game_id=game_id)).update
    assert update.view.table.players[first.seat].tucked == [chosen.tuck.card]
    with refusal("STALE_VERSION"):
        await send(first.legal_actions[0])


@pytest.mark.parametrize(
    ("choice", "english", "thai"),
    [
        ({"action_text": "tuck"}, '"tuck" could be "tuck ', '"tuck" อาจหมายถึง "tuck '),
        ({"action_text": ""}, '"" is not an action.', '"" ไม่ใช่แอ็กชัน'),
        ({"action_text": "\x1b" * 9999}, '"\\x1b\\x1b', '"\\x1b\\x1b'),
        ({"action": {"scan": {}}}, "scan is not legal: ", 'ตอนนี้ทำ "scan" ไม่ได้ · ที่ทำได้ตอนนี้: tuck'),
    ],
)
async def test_a_refusal_is_in_the_streams_language(table, choice, english, thai):
    mine, _, game_id, first = table
    for language, start in (("th", thai), ("", english)):
        stream = await mine.attach(game_id, language=language)
        error = (await stream.answer(first.version, **choice)).refused.error
        assert (reason_of(error), error.message[: len(start)]) == ("ILLEGAL_ACTION", start)


async def test_a_seat_is_told_in_its_language_why_it_cannot_act(table):
    _, other, game_id, first = table
    asked = {"game_id": game_id, "language": "th"}
    answer = Answer(version=first.version, action_index=0)
    with refusal("NOT_YOUR_TURN", "โปรดรอจนถึงตาของคุณ"):
        await other.SubmitAction(**asked, answer=answer)
    await other.Resign(game_id=game_id)
    with refusal("SEAT_OUT", f"คุณยอมแพ้ในเกม {game_id} แล้ว"):
        await other.SubmitAction(**asked, answer=answer)
    with refusal("SEAT_OUT", "คุณยอมแพ้"):
        await other.PreviewActions(**asked, version=first.version)


async def test_an_embedded_server_does_not_take_on_its_callers_language(start_server):
    with using("th"):
        server = await start_server()
    ada = await register(server.address, "Ada")
    game_id = (await ada.CreateGame(settings={"players": 2})).game.id
    with refusal("GAME_NOT_STARTED", "still waiting for players"):
        await ada.Resign(game_id=game_id)
