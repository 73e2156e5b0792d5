import json

import pytest

from seti_cli.main import main


def listed(capsys, *words):
    assert main(["cards", "--json", *words]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_json_has_every_card_by_its_printed_id(capsys):
    cards = listed(capsys)
    ids = [*map(str, range(1, 139)), *(f"ET.{number}" for number in range(1, 56))]
    assert [card["id"] for card in cards] == ids
    assert all(card["name"] and card["text"] for card in cards)
    venera = cards[4]
    assert (venera["name"], venera["sector"], venera["income"]) == (
        "Venera Probe",
        "blue",
        "credit",
    )
    assert venera["cost"] == {"resource": "credit", "count": 3}


def test_the_listing_fits_80_columns(capsys):
    assert main(["cards"]) == 0
    text = capsys.readouterr().out
    assert "Venera Probe" in text
    assert "ET.55" in text
    assert max(map(len, text.splitlines())) <= 80


def test_cards_are_found_by_id_or_by_words(capsys):
    assert [card["id"] for card in listed(capsys, "12,", "et", "3", "5")] == ["12", "ET.3", "5"]
    assert [card["id"] for card in listed(capsys, "PIONEER", "11")] == ["1"]
    assert len(listed(capsys, "exertians")) == 15


@pytest.mark.parametrize(
    ("word", "message"), [("139", "there is no card 139"), ("venerra", 'Did you mean "venera"?')]
)
def test_no_match_says_what_to_try(capsys, word, message):
    assert main(["cards", word]) == 1
    assert message in capsys.readouterr().err
