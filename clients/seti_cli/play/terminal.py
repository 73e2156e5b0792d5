"""The screen and keyboard at which people sit."""

from rich.console import RenderableType
from rich.text import Text

from seti_cli.drawing.screen import Screen
from seti_cli.play.keyboard import Keyboard
from seti_text.language import _


class Terminal:
    """One screen and keyboard, which friends may share."""

    def __init__(self, screen: Screen, *, shared: bool = False, online: bool = False) -> None:
        self.screen = screen
        self.keyboard = Keyboard(screen)
        self.shared = shared
        self.online = online
        self.opening: list[RenderableType] = []
        """What to say once, just above the first question, where the table can't push it away."""
        self._user: object = None

    async def take(self, user: object, name: str) -> bool:
        """Sit a player down, hiding the last one's hand. Return whether the player is new here."""
        if user is self._user:
            return False
        if self.shared:
            self.vacate()
            self.screen.show(Text(_("Pass the keyboard to {name}.", name=name), "bold"))
            self.keyboard.drop_early_keys()
            await self.keyboard.ask(_("Press Enter when nobody else is looking.") + " ")
        self._user = user
        return True

    def ring(self) -> None:
        if self.screen.is_terminal:
            self.screen.write("\a")

    def vacate(self) -> None:
        if self.shared and self._user is not None:
            self.screen.clear()
            self.keyboard.forget()
            self._user = None
