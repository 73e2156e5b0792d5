"""The game in Thai, and in a language that is no more than a new file."""

import os
import re
import shutil
import subprocess
import sys
from itertools import product

import seti_engine as engine
from extract_messages import problems, read, update
from seti.v1.events_pb2 import OutReason
from seti.v1.state_pb2 import PromptKind
from seti_engine import Action, Event
from seti_text import (
    action_label,
    action_labels,
    action_text,
    catalog_in,
    event_text,
    position_text,
    prompt_text,
    unavailable_text,
)
from seti_text.language import FOLDER, using
from seti_text.sentences import paragraph
from tests.engine.given import ME, given
from tests.text.games import played

NAMES = ["ก", "ข", "ค", "ง"]
CATALOG = engine.catalog()
# "Data" is the word that Thai players use.
PRINTED = {each.name for each in (*CATALOG.cards, *CATALOG.species)}
PRINTED |= {"Mascamite", "Anomaly", "Centaurian", "Exertian", "Data", "house", "publisher"}
NOT_ENGLISH = re.compile(
    "|".join(map(re.escape, sorted(PRINTED, key=len, reverse=True))) + r"|\b(ET|S|I+)\.\d"
)
NOTATION = re.compile(r"^  [a-z][-a-z0-9. ]*( =|:)|solo=", re.MULTILINE)
# By number, and whether it is solo. The first three reach every kind.
GAMES = [(2, True), (17, False), (18, False), *product(range(100), (True, False))]


def with_english(texts):
    return [text for text in set(texts) if re.search("[A-Za-z{}]", NOT_ENGLISH.sub("", text))]


def kinds(message):
    return {field.name for field in message.DESCRIPTOR.oneofs_by_name["kind"].fields}


def strings(message):
    for field, value in message.ListFields():
        for part in value if field.is_repeated else [value]:
            if field.message_type:
                yield from strings(part)
            elif isinstance(part, str):
                yield part


def test_no_english_is_left_in_the_catalog():
    for revision in range(1, engine.RULES_REVISION + 1):
        thai = list(strings(catalog_in("th", revision)))
        assert len(thai) == len(list(strings(engine.catalog(revision))))
        assert with_english(thai) == []


def test_no_english_is_left_in_games_with_every_kind_of_event_prompt_and_action():
    # Only a server puts a seat out.
    out = (Event(seat=0, seat_out={"reason": reason}) for reason in OutReason.values())
    texts = [event_text(event, language="th") for event in out]
    events, prompts, actions = (
        kinds(Event) - {"seat_out"},
        set(PromptKind.values()[1:]),
        kinds(Action),
    )
    with using("th"):
        for game in GAMES:
            for at, (view, legal, happened) in enumerate(played(*game)):
                texts += [prompt_text(view), paragraph(happened, NAMES)]
                offered = {action.WhichOneof("kind") for action in legal}
                if offered & actions or view.table.prompt.kind in prompts or at % 50 == 0:
                    texts += action_labels(legal, view)
                    texts += NOTATION.sub("", position_text(view, NAMES)).splitlines()
                events -= {event.WhichOneof("kind") for event in happened}
                prompts -= {view.table.prompt.kind}
                actions -= offered
            if not events | prompts | actions:
                break
    assert with_english(texts) == []
    assert not events | prompts | actions


def test_each_released_function_takes_a_language_and_is_english_without():
    view, scan = engine.view(given(credits=1, energy=2).state, ME), Action(scan={})
    lacking = engine.facts(view).unavailable[1]
    calls = [
        (prompt_text, [view], "Choose a main action.", "เลือกแอ็กชันหลัก"),
        (event_text, [Event(seat=0, passed={})], "Seat 0 passes.", "ที่นั่ง 0 ผ่าน"),
        (unavailable_text, [lacking], "2 credits (you have 1)", "2 เงิน (คุณมี 1)"),
        (action_label, [scan, view], "Scan, for 1 credit", "สแกน โดยจ่าย 1 เงิน"),
    ]
    for function, arguments, english, thai in calls:
        assert function(*arguments, language="th").startswith(thai)
        assert function(*arguments).startswith(english)
    assert action_labels([scan], view, language="th") == [action_label(scan, view, language="th")]


def test_the_notation_and_the_engines_catalog_are_the_same_in_thai():
    every_action = list(map(engine.action_of, range(engine.ACTION_COUNT)))
    with using("th"):
        in_thai, catalog = list(map(action_text, every_action)), engine.catalog()
    assert in_thai == list(map(action_text, every_action))
    assert "".join(in_thai).isascii()
    assert catalog == CATALOG


RUSSIAN = """
import seti_engine as engine, seti_text as text
print(*text.languages())
for count in (21, 3, 5):
    paid = engine.Event(seat=0, paid={"resource": 1, "count": count})
    print(text.event_text(paid, ["A"], language="ru"))
print(text.catalog_in("ru-RU").cards[4].text)
legal = [engine.Action(orbit={"planet": planet}) for planet in (3, 4)]
print(text.action_text(text.parse_action("orbit венера", legal)))
"""


def test_a_new_language_is_one_file(tmp_path):
    package = shutil.copytree(FOLDER.parent, tmp_path / "seti_text")
    path, messages = package / "languages" / "ru.po", read(FOLDER / "th.po")
    for message in messages:
        message.string = ("",) if message.pluralizable else ""
    update(path, messages)
    # Each form becomes its English, after the number of the form.
    translated = re.sub(r'"(.*)"\nmsgstr ""\n\n', r'"\1"\nmsgstr "\1"\n\n', path.read_text("utf-8"))
    translated = re.sub(
        r'msgid_plural "(.*)"\n(msgstr.*\n){3}',
        r'msgid_plural "\1"\n' + "".join(rf'msgstr[{n}] "<{n}>\1"\n' for n in range(3)),
        translated,
    )
    path.write_text(translated.replace('msgstr "Venus"', 'msgstr "Венера"'), "utf-8")
    assert problems(read(path), messages) == []

    variables = os.environ | {"PYTHONPATH": str(tmp_path), "PYTHONUTF8": "1"}
    out = subprocess.check_output([sys.executable, "-c", RUSSIAN], env=variables, encoding="utf-8")
    assert out.splitlines() == [
        "en ru th",
        "A pays <0>21 credits.",
        "A pays <1>3 credits.",
        "A pays <2>5 credits.",
        "Launch a probe; gain <0>1 publicity. Mission: if you have an orbiter or a lander at "
        "Венера, gain <2>7 points and <0>1 publicity.",
        "orbit venus",
    ]
