"""Choosing a language, and keeping its file in step with the code."""

import asyncio
import subprocess
import sys
from io import StringIO

import pytest
from babel import UnknownLocaleError
from babel.messages.pofile import read_po
from jinja2 import Environment
from markupsafe import Markup

from extract_messages import SOURCES, extract, main, problems, read, update
from seti_text.language import (
    FOLDER,
    UnknownLanguageError,
    _,
    accepted_language,
    browser_messages,
    current_language,
    find_language,
    language_name,
    languages,
    locale_language,
    ngettext,
    using,
)
from seti_text.templates import TEMPLATE_FUNCTIONS


def test_every_language_has_just_the_messages_of_the_code():
    found = extract(SOURCES)
    faults = {path.stem: problems(read(path), found) for path in FOLDER.glob("*.po")}
    assert "th" in faults
    assert not any(faults.values()), f"Run `make messages`, and translate: {faults}"


@pytest.mark.parametrize("tag", ["th", "TH", "th-TH", "th_TH.UTF-8", " th_TH@x "])
def test_a_language_goes_by_any_of_its_tags(tag):
    assert find_language(tag) == "th"


@pytest.mark.parametrize("tag", ["xx", "thai", "../th", "\x1b[2J" + "x" * 999, " "])
def test_an_unknown_language_is_refused_with_those_that_there_are(tag):
    with pytest.raises(UnknownLanguageError, match=", ".join(languages())) as refused, using(tag):
        pass
    assert str(refused.value).isprintable()
    assert len(str(refused.value)) < 150


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("th-TH,th;q=0.9,en;q=0.8", "th"),
        ("en;q=0.5, th;q=0.6", "th"),
        ("xx, en-GB;q=0.9, th;q=0.8", "en"),
        ("th;q=0", "en"),
        ("*;;,q=,th;q=x", "en"),
        ("", "en"),
    ],
)
def test_a_browser_gets_the_language_that_it_likes_best(header, code):
    assert accepted_language(header) == code


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "th_TH.UTF-8", "LC_CTYPE": "C.UTF-8"}, "th"),
        ({"LANG": "th_TH.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "xx_YY"}, "en"),
        ({}, "en"),
    ],
)
def test_the_locale_names_a_language(monkeypatch, variables, code):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_CTYPE", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert locale_language() == code


def test_a_language_is_named_in_itself():
    assert [language_name("en"), language_name("th")] == ["English", "ไทย"]


async def test_each_task_keeps_its_own_language():
    both = asyncio.Barrier(2)

    async def say(language):
        with using(language):
            await both.wait()
            with using(None):
                return _("The game is over.")

    assert await asyncio.gather(say("th"), say("en")) == ["เกมจบแล้ว", "The game is over."]
    assert current_language() == "en"


def test_values_are_inserted_as_they_are():
    assert _("{name} passes", name="{0} {name}") == "{0} {name} passes"
    assert [ngettext("a card", "{count} cards", n) for n in (1, 2)] == ["a card", "2 cards"]


def test_a_template_escapes_a_message_and_its_values_but_keeps_markup():
    environment = Environment(autoescape=True)
    environment.globals.update(TEMPLATE_FUNCTIONS)
    page = environment.from_string(
        '{{ _("{name} & {link}", name=name, link=link) }} '
        '{{ ngettext("one <", "{count} < {name}", 2, name=name) }}'
    )
    shown = page.render(name="<b>", link=Markup("<a>x</a>"))
    assert shown == "&lt;b&gt; &amp; <a>x</a> 2 &lt; &lt;b&gt;"


def test_the_browser_gets_its_plural_rule_and_none_of_the_games_messages():
    messages = browser_messages("th")
    assert messages[""] == {"other": 0}
    assert (messages["Undo"], messages["button\x04Pass"]) == ("ย้อนกลับ", "ผ่าน")
    assert "Choose a card to tuck as income." not in messages
    assert browser_messages("en") == {}


def test_english_loads_no_part_of_babel():
    code = (
        "import sys, seti_engine, seti_text.language as l\n"
        "with l.using('en'): seti_engine.catalog()\n"
        "sys.exit('babel' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_messages_are_found_in_python_scripts_and_templates(tmp_path):
    (tmp_path / "a.py").write_text(
        """T = {1: N_("table {x}")}\nf"{_('outer {x}', x=pgettext('c', 'inner'))}"; _(T["key"])"""
    )
    (tmp_path / "a.js").write_text(
        '// _("comment")\nf(_("long " + "one {x}", {x: ngettext("cat", "cats", n)}));\n'
        "`it's ${_('quoted')}`; _(name);"
    )
    (tmp_path / "a.html").write_text('{{ _("page {x}", x=_("quoted")) }}')
    found = {(m.context, m.id): m.auto_comments for m in extract([tmp_path]) if m.id}
    assert found == {
        (None, "table {x}"): [],
        (None, "outer {x}"): [],
        ("c", "inner"): [],
        (None, "long one {x}"): ["browser"],
        (None, ("cat", "cats")): ["browser"],
        (None, "quoted"): ["browser"],
        (None, "page {x}"): [],
    }


@pytest.mark.parametrize(
    ("code", "saying"),
    [
        ('_("Land on {planet}", moon=1)', "no value for planet"),
        ('_("a cat"); ngettext("a cat", "{count} cats", n)', "another plural, or none"),
    ],
)
def test_a_call_that_would_show_a_placeholder_is_refused(tmp_path, code, saying):
    (tmp_path / "a.py").write_text(code)
    with pytest.raises(ValueError, match=rf"a\.py.*{saying}"):
        extract([tmp_path])


ONE = 'msgid "On {planet}"\nmsgstr "Auf {planet}"\n\n'
MANY = 'msgid "a cat"\nmsgid_plural "{count} cats"\nmsgstr[0] "Katze"\nmsgstr[1] "{count} K."\n\n'


@pytest.fixture
def found(tmp_path):
    (tmp_path / "a.py").write_text(
        '_("On {planet}", planet=1); ngettext("a cat", "{count} cats", n)'
    )
    return extract([tmp_path])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (ONE + MANY, []),
        (MANY, ["missing: On {planet}"]),
        (ONE + MANY + 'msgid "Old"\nmsgstr "Alt"\n', ["obsolete: Old"]),
        (ONE + MANY + '#~ msgid "Old"\n#~ msgstr "Alt"\n', ["obsolete: Old"]),
        (ONE.replace("Auf {planet}", "") + MANY, ["not translated: On {planet}"]),
        ("#, fuzzy\n" + ONE + MANY, ["not translated: On {planet}"]),
        (ONE + MANY.replace('msgstr[1] "{count} K."\n', ""), ["not translated: a cat"]),
        (ONE.replace("Auf {planet}", "Auf") + MANY, ["wrong placeholders: On {planet}"]),
        (ONE.replace("Auf {planet}", "Auf {planet") + MANY, ["wrong placeholders: On {planet}"]),
        (ONE + MANY.replace("{count} K.", "{n} K."), ["wrong placeholders: a cat"]),
        (ONE + MANY.replace("{count} cats", "{count} dogs"), ["out of date: a cat"]),
        ("#. browser\n" + ONE + MANY, ["out of date: On {planet}"]),
    ],
)
def test_each_fault_of_a_language_is_found(found, text, expected):
    assert problems(read_po(StringIO(text), locale="de"), found) == expected


def test_a_code_that_is_no_language_starts_no_file():
    with pytest.raises(UnknownLocaleError):
        main(["xx"])
    assert not (FOLDER / "xx.po").exists()


def test_updating_keeps_translations_and_drops_what_is_obsolete(found, tmp_path):
    path = tmp_path / "de.po"
    update(path, found)
    header = path.read_text().split("\n\n")[0]
    path.write_text(f'{header}\n\nmsgid "Old"\nmsgstr "Alt"\n\n#. browser\n{ONE}')
    update(path, found)
    assert problems(read(path), found) == ["not translated: a cat"]
    assert read(path).num_plurals == 2
