"""The errors that callers are expected to handle."""


class SetiError(Exception):
    """Base of every error in this project whose message is fit to show to a user as it is."""


class SetupError(SetiError, ValueError):
    """A game can't be set up as asked."""


class IllegalActionError(SetiError, ValueError):
    """The action is not among the legal ones. The state is unchanged."""


class DraftEndError(IllegalActionError):
    """The action is legal, but can't be taken back, so no draft holds it."""


class UnknownRevisionError(SetiError, ValueError):
    """The state was saved under a revision of the rules that this version can't play."""
