"""Operates the table's page in a browser, using only what the page shows."""

_MAX_STEP_COUNT = 600
_CLICK_OFFSET_PX = 8  # from the left edge, which an overlapping card never covers
_DUE_DECK = "[id$=-deck].highlighted"


class BrowserDriver:
    def __init__(self, browser, url, width=1366, height=650):
        self.page = browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
        self.page.set_default_timeout(10_000)
        self.errors = []
        self.posted_urls = []
        self.page.on("request", lambda request: request.method == "POST" and self.posted_urls.append(request.url))
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", lambda message: message.type == "error" and self.errors.append(message.text))
        self.open_page(url)

    @property
    def screen_text(self):
        return self.page.text_content("#screen-text")

    @property
    def button_names(self):
        """Maps each label on the device's screen to the name of its button."""
        labels = self.page.eval_on_selector_all("#device button", "all => all.map((button) => button.ariaLabel)")
        return {label: name for name, label in (text.split(": ", 1) for text in labels) if label != "nothing"}

    def open_page(self, url):
        self.page.goto(url)
        self.page.wait_for_selector("#P1-deck")

    def wait_until_idle(self):
        self.page.evaluate(
            """async () => {
                do await new Promise((resolve) => setTimeout(resolve, 4)); while (table.ariaBusy === "true");
            }"""
        )

    def click_element(self, selector, click_count=1):
        """Send each click after the response to the previous one, when the page has already changed."""
        box = self.page.locator(selector).first.bounding_box()
        self.page.mouse.move(box["x"] + _CLICK_OFFSET_PX, box["y"] + box["height"] / 2)
        for index in range(click_count):
            self.page.mouse.down(click_count=index + 1)
            self.page.mouse.up(click_count=index + 1)
            self.wait_until_idle()

    def double_click_element(self, selector):
        """Return the number of commands that the page posts."""
        self.posted_urls.clear()
        self.click_element(selector, click_count=2)
        return len(self.posted_urls)

    def press_keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.wait_until_idle()

    def press_label(self, label):
        self.click_element("#" + self.button_names[label])

    def count_elements(self, selector):
        return self.page.locator(selector).count()

    def list_card_names(self, selector):
        return self.page.locator(f"{selector} .name").all_text_contents()

    def draw_due_cards(self):
        while self.count_elements(_DUE_DECK):
            self.click_element(_DUE_DECK)

    def play_until(self, expected_text):
        for _ in range(_MAX_STEP_COUNT):
            if expected_text in self.screen_text:
                return
            self.play_step()
        raise AssertionError(
            f"no {expected_text!r} after {_MAX_STEP_COUNT} clicks; the screen has:\n{self.screen_text}"
        )

    def play_step(self, blocker="P1"):
        """Click once: play any highlighted card, attack with each Ninja alone, and block only with seat `blocker`."""
        buttons, screen_text = self.button_names, self.screen_text
        selectors = [_DUE_DECK]
        if "Chakra" in buttons or not {"Keep", "Showdown", "End turn"} & set(buttons):
            selectors += ["[id$=-hand] .highlighted", ".chakra .highlighted", ".village .highlighted"]
        elif "next Head" in screen_text or self.count_elements(f".{blocker}.side:not(.active)"):
            selectors += [".active .village .highlighted", f".{blocker}:not(.active) .village .highlighted"]
        if selector := next(filter(self.count_elements, selectors), None):
            self.click_element(selector)
        elif "Add Ninja" in screen_text and self.count_elements(".active .village .highlighted"):
            self.press_label("New team")
        else:
            self.click_element("#Y" if "Y" in buttons.values() else "#B")
