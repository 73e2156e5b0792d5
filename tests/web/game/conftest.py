import pytest

from seti_client import SyncClient
from tests.support.browser import LAPTOP
from tests.web.game.games import SeededGame
from tests.web.game.people import Person


@pytest.fixture
def client(web):
    with SyncClient(web.server) as client:
        yield client


@pytest.fixture
def new_game(client, new_account):
    """Creates a SeededGame for so many new players."""

    def create(players=2, seed=1, *settings, **more):
        accounts = [new_account() for _ in range(players)]
        return SeededGame(client, accounts, seed, *settings, **more)

    return create


@pytest.fixture
def sit_down(open_page):
    """Opens a running game's page for the person in a seat."""

    def sit_down(game, seat=0, way="mouse", device=LAPTOP, **options):
        person = Person(open_page(game.path, device, game.accounts[seat], **options), way)
        person.sees(game.version)
        return person

    return sit_down
