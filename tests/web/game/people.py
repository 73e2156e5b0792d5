"""A person at a game's page, who uses a mouse, a finger or only the keyboard."""

from google.protobuf.json_format import MessageToDict
from playwright.sync_api import expect

import seti_engine as engine
from seti.v1 import components_pb2 as parts
from seti.v1.actions_pb2 import TELESCOPE_USE_PLANET_SIGNAL
from seti.v1.state_pb2 import PROMPT_KIND_TAKE_ALIEN_CARD

_MOST_TABS = 400
_DOUBLE_TAP_MS = 450


class Person:
    def __init__(self, page, way="mouse"):
        self.page = page
        self.way = way
        self.prompt = page.locator(".prompt")
        self.sentence = page.locator(".prompt .sentence")
        self.dialog = page.locator("dialog[open]")

    def press(self, control):
        if self.way == "mouse":
            control.click()
        elif self.way == "touch":
            control.tap()
        else:
            expect(control).to_be_visible()
            self._tab_to(control)
            self.page.keyboard.press("Enter")

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def thing(self, key):
        return self.page.locator(f'[data-thing="{key}"]:not(.details *)').first

    def sees(self, version, drafted=0):
        """Waits until the page shows that stored version, and so many actions after it."""
        shown = f'[data-version="{version}"][data-drafted="{drafted}"][data-state="ready"]'
        expect(self.page.locator(shown)).to_be_attached()

    def take(self, game, *texts):
        """Takes actions, given in their notation, on the table. The game follows."""
        for text in texts:
            action = game.action(text)
            self.take_on_the_table(action, game)
            game.note(action)
            self.catches_up(game)

    def catches_up(self, game):
        """Waits until the page shows the game's position, whether drafted or stored."""
        self.page.wait_for_function(
            """version => {
                const shown = document.querySelector('[data-version][data-state="ready"]')?.dataset;
                return shown && Number(shown.version) + Number(shown.drafted) === version;
            }""",
            arg=game.version,
        )

    def take_on_the_table(self, action, game):
        """Takes the action on its thing, or by the prompt's button if it has none."""
        choice = _choice(action)
        if action.HasField("move"):
            move = action.move
            piece = (
                f"capsule:{move.capsule}"
                if move.capsule
                else f"probe:{game.seat}:{move.from_space}"
            )
            self.choose(piece)
            choice = f'[data-choice="{piece}>space:{move.to_space}"]'
        if key := _thing_of(action, game):
            self.choose(key)
            self._take(self.page.locator(f".details {choice}"))
        elif action.HasField("exchange"):
            self.press(self.prompt.locator('[data-key="exchange"]'))
            self._take_in_dialog(choice)
        else:
            self._take(self.prompt.locator(choice))

    def take_from_the_list(self, action, _game):
        self.press(self.prompt.locator('[data-key="all"]'))
        self._take_in_dialog(_choice(action))

    def choose(self, key):
        """Opens a thing's details, after looking for it on each tab."""
        thing = self.thing(key)
        tabs = iter(self.page.get_by_role("tab").all())
        while not thing.is_visible():
            self.press(next(tabs))
        self.press(thing)

    def _take_in_dialog(self, choice):
        expect(self.dialog.locator(choice)).to_be_attached()
        for summary in self.dialog.locator(f"details:has({choice}) > summary").all():
            self.press(summary)
        self._take(self.dialog.locator(choice))

    def _take(self, button):
        before = self.page.locator("[data-version]").evaluate(_SHOWN)
        if self.way == "touch":
            # A step that can't be undone ignores the second half of a double tap.
            self.page.wait_for_timeout(_DOUBLE_TAP_MS)
        self.press(button)
        # Either the page moves on, or it asks first.
        self.page.wait_for_function(
            f"""before => document.querySelector("dialog .confirming")
                || ({_SHOWN})(document.querySelector("[data-version]")) !== before""",
            arg=before,
        )
        if self.dialog.locator(".confirming").count():
            self.press(self.dialog.locator(".primary"))

    def _tab_to(self, control):
        for _ in range(_MOST_TABS):
            key = control.evaluate(_KEY_TOWARDS)
            if not key:
                return
            self.page.keyboard.press(key)
        raise AssertionError(f"the keyboard doesn't reach {control}")


_SHOWN = "({dataset}) => `${dataset.version}+${dataset.drafted}`"
_KEY_TOWARDS = """control => {
    const focused = document.activeElement;
    if (control === focused) return "";
    if (control.closest("[data-group]")?.contains(focused)) return "PageDown";
    const isAhead = focused.compareDocumentPosition(control) & Node.DOCUMENT_POSITION_FOLLOWING;
    return isAhead ? "Tab" : "Shift+Tab";
}"""


def _choice(action):
    return f'[data-choice="{engine.action_id(action)}"]'


def _thing_of(action, game):
    """Where someone who knows the board game would reach for that action."""
    kind = action.WhichOneof("kind")
    it, view = getattr(action, kind), game.view
    match kind:
        case "cover_space":
            return f"card:{it.card}"
        case "take_card" if not it.card and view.table.prompt.kind == PROMPT_KIND_TAKE_ALIEN_CARD:
            face_up = engine.legal_actions(game.state)[0].take_card.card
            is_left = view.table.aliens[0].face_up_card == face_up
            return f"alienDeck:SIDE_{'LEFT' if is_left else 'RIGHT'}"
        case _ if hasattr(it, "card"):
            return f"card:{it.card}" if it.card else "deck"
        case "launch":
            return f"space:{list(view.spaces).index(parts.BODY_EARTH)}"
        case "move":
            return f"space:{it.to_space}"
        case "land" if it.moon:
            return f"moon:{parts.Moon.Name(it.moon)}"
        case "orbit" | "land" | "choose_planet":
            return f"planet:{parts.Body.Name(it.planet)}"
        case "mark_signal" | "complete_sector" | "choose_sector":
            return "oumuamuaTile" if getattr(it, "on_tile", False) else f"star:{it.sector}"
        case "choose_probe":
            return f"probe:{it.seat}:{it.space}"
        case "take_tech":
            return f"tech:{parts.Tech.Name(it.tech)}"
        case "place_data" | "place_tech":
            return f"computer:{view.seat}:{it.position}:{int(getattr(it, 'lower', False))}"
    return _rarer_thing(kind, it, view.seat)


def _rarer_thing(kind, it, seat):
    match kind:
        case "use_telescope":
            tech = "PLANET" if it.use == TELESCOPE_USE_PLANET_SIGNAL else "LAUNCH"
            return f"ownedTech:{seat}:TECH_TELESCOPE_{tech}"
        case "mark_trace":
            return _key("trace", it)
        case "mark_gold_tile":
            return _key("gold", it)
        case "remove_craft":
            return _key("craft", it.craft)
        case "choose_sample":
            return _key("sample", it)
        case "take_message_reward":
            return _key("messageReward", it)
        case "mark_task":
            return _key("task", it)
    return None


def _key(kind, message):
    """Most keys are an action's fields, in their order."""
    values = MessageToDict(message, always_print_fields_with_no_presence=True)
    return ":".join([kind, *(str(values[field.json_name]) for field in message.DESCRIPTOR.fields)])
