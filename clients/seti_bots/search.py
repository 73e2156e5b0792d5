"""The built-in bot `search`."""

from seti_bots.greedy import GreedyBot


class SearchBot(GreedyBot):
    pass
