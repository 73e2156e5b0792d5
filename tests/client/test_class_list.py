"""`seti admin create-player --list`, against a real server."""

import asyncio
import json
import stat

import pytest

from seti_cli.admin.class_list import read_class_list
from seti_cli.main import main
from seti_client import Admin, NotFoundError, UnavailableError
from seti_engine import SetiError
from tests.arena.running import read_csv

ADMIN_TOKEN = "an-operators-long-secret"
NAMES = ["Ada Lovelace", "José Li", "สมชาย ใจดี"]


@pytest.fixture
async def server(start_server, monkeypatch, tmp_path):
    server = await start_server(admin_token=ADMIN_TOKEN)
    monkeypatch.setenv("SETI_ADMIN_TOKEN", ADMIN_TOKEN)
    monkeypatch.setenv("SETI_SERVER", server.address)
    monkeypatch.chdir(tmp_path)
    return server


@pytest.fixture
def enrol(server, capsys, tmp_path):
    async def run(names, *flags, status=0):
        (tmp_path / "class.txt").write_text("\n".join(names), "utf-8")
        arguments = ["admin", "create-player", "--list", "class.txt", "--json", *flags]
        assert await asyncio.to_thread(main, arguments) == status
        out, err = capsys.readouterr()
        return err if status else [player["state"] for player in json.loads(out)["players"]]

    return run


@pytest.fixture
def sheet(tmp_path):
    return tmp_path / "class-tokens.csv"


async def owners(client, sheet):
    return [(await client.with_token(row["token"]).get_player()).name for row in read_csv(sheet)]


def read(tmp_path, file, text, columns=(), encoding="utf-8"):
    (tmp_path / file).write_bytes(text.encode(encoding))
    return [student.name for student in read_class_list(tmp_path / file, columns, encoding)]


@pytest.mark.parametrize(
    ("file", "text", "columns"),
    [
        ("a.txt", "\ufeffName\r\n Ada  Lovelace\r\n\r\n# late\r\nJosé\xa0Li\t\r\nสมชาย ใจดี", ()),
        ("a.csv", "Ada Lovelace,,\rJosé Li,,\r,,\rสมชาย ใจดี,,", ()),
        ("a.csv", 'Class 5b\n\nID,"Name"\n1,Ada Lovelace\n2, "José Li"\n3,สมชาย ใจดี\n', ()),
        ("a.csv", "sep=;\nSurname;First_Name;Mark\nLovelace;Ada;1,5\nLi;José;\nใจดี;สมชาย;2", ()),
        ("a.txt", "No\tStudent\n1\tAda Lovelace\n2\tJosé Li\nNo\tStudent\n3\tสมชาย ใจดี", ()),
        ("a.csv", "Nom,Prénom\nLovelace,Ada\nLi,José\nใจดี,สมชาย", ("prénom", "NOM")),
        ("a.csv", "1;Ada Lovelace\n2;José Li\n3;สมชาย ใจดี", ("2",)),
    ],
)
def test_a_list_is_read_as_a_teacher_has_it(tmp_path, file, text, columns):
    assert read(tmp_path, file, text, columns) == NAMES


def test_a_comma_can_be_part_of_a_name_and_an_encoding_can_be_named(tmp_path):
    for file, text in {
        "a.txt": "Li, José",
        "a.csv": "Name\nLi, José",
        "b.csv": '"Li, José"',
    }.items():
        assert read(tmp_path, file, text, encoding="cp1252") == ["Li, José"]
    with pytest.raises(SetiError, match="--encoding cp1252"):
        read_class_list(tmp_path / "a.txt", (), "utf-8")


@pytest.mark.parametrize(
    ("text", "columns", "complaint"),
    [
        ("Name\n", (), "has no names"),
        ("Ada,ada@example.org", (), "line 1 has several columns"),
        ("Name,Surname\nAda,Lovelace", (), "leave the name in doubt"),
        ("Name,Group\nLi, José,5b", (), "line 2 has more cells"),
        ('Name,Group\n"Ada,5b\nBea,5b', (), "line 2 is not CSV"),
        ("Name,Group\nAda,5b", ("Nome",), 'no column has the heading "Nome"'),
    ],
)
def test_a_list_that_could_be_misread_is_refused(tmp_path, text, columns, complaint):
    with pytest.raises(SetiError, match=complaint):
        read(tmp_path, "a.csv", text, columns)


async def test_tokens_go_into_a_private_file_and_late_students_are_added(enrol, sheet, ada):
    assert await enrol(NAMES, "--dry-run") == ["new"] * 3
    assert not sheet.exists()
    assert await enrol([*NAMES, "=1+1"]) == ["created"] * 4
    before = read_csv(sheet)
    assert await enrol(["Late", "JOSE\u0301 LI", "=1+1"]) == ["created", "kept", "kept"]
    assert read_csv(sheet)[:4] == before
    assert before[3]["name"] == "'=1+1"
    assert await owners(ada, sheet) == [*NAMES, "=1+1", "Late"]
    assert stat.S_IMODE(sheet.stat().st_mode) == 0o600


async def test_every_fault_is_reported_before_anybody_is_created(enrol, sheet, ada):
    complaint = await enrol(["Bea", "x" * 41, "greedy", "bea", "a\x1b[2J", "```"], status=1)
    assert [f"Line {line}:" in complaint for line in range(1, 7)] == [False, *[True] * 5]
    assert '"ADA"' in await enrol(["Bea", "ADA"], status=1)
    assert "can't write" in await enrol(["Bea"], "--out", "missing/tokens.csv", status=1)
    assert "not a file of tokens" in await enrol(["Bea"], "--out", "class.txt", status=1)
    with pytest.raises(NotFoundError):
        await ada.get_player("Bea")
    assert await enrol(["Bea", "ADA"], "--skip-taken") == ["created", "taken"]
    assert (await owners(ada, sheet), (await ada.get_player()).name) == (["Bea"], "ada")


async def test_a_run_that_lost_a_reply_is_completed_by_the_next(enrol, sheet, ada, monkeypatch):
    create = Admin.create_player

    async def lose_the_second_reply(admin, name):
        reply = await create(admin, name)
        if name == NAMES[1]:
            raise UnavailableError("the connection broke.")
        return reply

    with monkeypatch.context() as patch:
        patch.setattr(Admin, "create_player", lose_the_second_reply)
        await enrol(NAMES, status=1)
    assert await enrol(NAMES) == ["kept", "reissued", "created"]
    assert await owners(ada, sheet) == NAMES


async def test_another_servers_tokens_are_not_overwritten(enrol, sheet, start_server):
    await enrol(NAMES)
    before = sheet.read_bytes()
    other = await start_server(admin_token=ADMIN_TOKEN)
    assert "another server's" in await enrol(NAMES, "--server", other.address, status=1)
    assert sheet.read_bytes() == before


@pytest.mark.parametrize("arguments", [[], ["Ada", "--list", "a.txt"], ["Ada", "--dry-run"]])
async def test_it_takes_a_name_or_a_list(server, arguments):
    assert await asyncio.to_thread(main, ["admin", "create-player", *arguments]) == 2
