"""A seeded game on a server, beside the same game in the engine, which says what to expect."""

import seti_engine as engine
from seti.v1.game_service_pb2 import Answer, SubmitActionRequest
from seti_text import parse_action


class SeededGame:
    """`client` is any SyncClient of the server, and `accounts` has one for each seat."""

    def __init__(
        self, client, accounts, seed, rules="house", species=(1, 2), *, clock=None, join=True
    ):
        self.accounts = accounts
        self.clients = [client.with_token(account["token"]) for account in accounts]
        self.state = engine.new_game(len(accounts), seed, rules, species)
        self.version = 1
        settings = {"seed": seed, "species": species, "rules": rules, "clock": clock}
        self.id = self.clients[0].create_game(len(accounts), **settings).id
        self.path = f"/games/{self.id}"
        for guest in self.clients[1:] if join else ():
            guest.join_game(self.id)

    @property
    def seat(self):
        return engine.to_act(self.state)

    @property
    def view(self):
        return engine.view(self.state, self.seat)

    @property
    def stored_version(self):
        return self.clients[0].get_game(self.id).version

    def action(self, text):
        """The legal action with that notation, or the first of that kind, such as "tuck"."""
        legal = engine.legal_actions(self.state)
        fitting = (action for action in legal if action.WhichOneof("kind") == text)
        return next(fitting, None) or parse_action(text, legal, self.view)

    def submit(self, action):
        """Takes the action. If a page has answered already, this fails unless it did the same."""
        answer = Answer(version=self.version, action=action)
        request = SubmitActionRequest(game_id=self.id, answer=answer)
        self.clients[self.seat].call(lambda stubs: stubs.games.SubmitAction, request)
        self.note(action)

    def note(self, action):
        """Follows an action that a page has taken, if only in its draft."""
        engine.apply(self.state, action)
        self.version += 1

    def set_up(self):
        while not self.state.table.turn.number:
            self.submit(self.action("tuck"))
        return self
