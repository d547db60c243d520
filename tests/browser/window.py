"""One person's browser. It finds controls by their accessible names, as a person would."""

import json
import re
from contextlib import suppress

from playwright.sync_api import TimeoutError, expect

PATIENCE_MS = 30_000
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}

RANKS = {
    "A": "ace", "2": "two", "3": "three", "4": "four", "5": "five", "6": "six", "7": "seven",
    "8": "eight", "9": "nine", "T": "ten", "J": "jack", "Q": "queen", "K": "king",
}  # fmt: skip
SUITS = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}

HAND = """() => [...document.querySelectorAll(".hand .slot")].flatMap((slot) => [
    ...(slot.matches(".starts-group") ? ["|"] : []),
    slot.querySelector(".card").ariaLabel,
])"""


def spoken(card):
    return "joker" if card == "JK" else f"{RANKS[card[0]]} of {SUITS[card[1]]}"


def link_to(path):
    """A game's page goes by its path in the API."""
    return f"/#{path.removeprefix('/v1')}"


def is_error(line):
    """The browser logs every 404, also the one that says that a game has no review yet."""
    no_review = line.location["url"].endswith("/review") and "404" in line.text
    return line.type == "error" and not no_review


def point_in(element, across):
    box = element.bounding_box()
    return {"x": box["x"] + across * box["width"], "y": box["y"] + box["height"] / 2}


def expect_no_sideways_scroll(window):
    assert (
        window.page.evaluate("document.documentElement.scrollWidth")
        == window.page.viewport_size["width"]
    )


def expect_uncovered(elements):
    """Each is on the screen, and is what a tap on its left end would hit."""
    is_hit = """element => {
        const { left, top, height } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(left + 4, top + height / 2));
    }"""
    assert elements.count() > 0
    for element in elements.all():
        expect(element).to_be_in_viewport(ratio=0.99)
        assert element.evaluate(is_hit), element


class Window:
    def __init__(self, browser, server, **options):
        self.server = server
        self.context = browser.new_context(base_url=server.url, **DESKTOP | options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.page = page = self.context.new_page()
        # Playwright can tap, but not drag a finger.
        self.touch = self.context.new_cdp_session(page) if options.get("has_touch") else None
        self.errors, self.tampered = [], False
        page.on("console", lambda line: is_error(line) and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", lambda alert: (self.errors.append(alert.message), alert.dismiss()))

        self.hand = page.get_by_label("Hand", exact=True)
        self.moves = page.get_by_role("group", name="Moves")
        self.melds = page.get_by_role("list", name="Melds")
        self.history = page.get_by_role("log")
        self.dialog = page.get_by_role("dialog")
        self.prompt = page.locator(".prompt")
        self.alerts = page.locator(".alerts")
        self.warnings = page.locator(".warnings")
        self.toast = page.get_by_role("alert")

    def reset(self, name):
        """Reset the window. With a `name`, sign that player up for the browser and for `api`."""
        for tab in self.context.pages[1:]:
            tab.close()
        self.page.unroute_all()
        self.page.emulate_media(reduced_motion="reduce")
        self.context.set_offline(False)
        self.leave_page()
        if self.tampered:
            self.page.reload()
            self.tampered = False
        self.api = self.server.spectator() if name is None else self.server.player(name)
        player = name and {"id": self.api.id, "name": name, "token": self.api.token}
        self.page.evaluate(
            "player => { localStorage.clear(); localStorage['rommi.player'] = player }",
            json.dumps(player),
        )

    def open(self, path):
        self.page.goto(link_to(path))

    def tamper(self, script):
        """Run a script that changes a browser API, for the rest of this test."""
        self.tampered = True
        self.page.evaluate(f"() => {{ {script} }}")

    def leave_page(self):
        self.open("/nowhere")
        expect(self.page.get_by_role("heading", name="No such page")).to_be_visible()

    def sit_down(self, **plan):
        """Create a game through the API, by default against a bot, and open its table."""
        game = self.api.create(**plan)
        self.open(game)
        return game

    @property
    def game(self):
        """The API's path of the game on the screen."""
        expect(self.page).to_have_url(re.compile("#/games/"))
        return "/v1" + re.search(r"/games/\w+", self.page.url)[0]

    def entropy(self):
        """What the players added to the shuffle of the game on the screen."""
        events = self.api.events(self.game)
        return next(event["entropy"] for event in events if event["type"] == "game_started")

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def card(self, card):
        return self.button(spoken(card), self.hand).first

    def pile(self, name):
        return self.page.get_by_role("button", name=f"{name}, ")

    def drag(self, source, target, across=0.5):
        """Drag to a point that far across the target: by touch if there is any, else by mouse."""
        start, end = point_in(source, 0.5), point_in(target, across)
        if self.touch is None:
            self.page.mouse.move(**start)
            self.page.mouse.down()
            self.page.mouse.move(**end, steps=3)
            self.page.mouse.up()
            return
        halfway = {axis: (start[axis] + end[axis]) / 2 for axis in start}
        for kind, *points in [("Start", start), ("Move", halfway), ("Move", end), ("End",)]:
            event = {"type": f"touch{kind}", "touchPoints": points}
            self.touch.send("Input.dispatchTouchEvent", event)

    def pick(self, cards):
        for card in cards.split():
            self.card(card).click()

    def play(self, label, cards=""):
        """Pick the cards, press the move's button, and wait for the move to show."""
        self.pick(cards)
        button = self.moves.get_by_role("button", name=label)
        button.click()
        expect(button).to_be_hidden()

    def expect_draw(self):
        """Wait for the start of the player's turn."""
        expect(self.button("Draw from stock")).to_be_visible()

    def resign(self):
        self.button("Resign").click()
        self.button("Resign", self.dialog).click()

    def expect_hand(self, cards):
        """The cards in their order, with a `|` between groups."""
        names = [card if card == "|" else spoken(card) for card in cards.split()]
        with suppress(TimeoutError):
            self.page.wait_for_function(f"names => String(({HAND})()) === String(names)", arg=names)
        assert self.page.evaluate(HAND) == names

    def ignore_failed_requests(self):
        """The browser logs each request that fails, also where the test made it fail."""
        self.errors[:] = [error for error in self.errors if "Failed to load resource" not in error]
