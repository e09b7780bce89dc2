"""The page to play on, as a user sees it in a browser."""

import re

from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE = 120  # seconds; only a failing test waits so long


class WebPage:
    def __init__(self, driver):
        self.driver = driver
        self.run = driver.execute_script

    def open(self, path, width=1400, height=900, scheme="light"):
        if self.driver.name == "chrome":
            screen = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
            self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        else:
            self.driver.set_window_size(width, height)
        self.visit(path.as_uri())

    def visit(self, address):
        self.driver.get(address)
        self.wait(lambda: self.text("#headline"))

    def reload(self):
        self.driver.refresh()
        self.wait(lambda: self.text("#headline"))

    def wait(self, condition):
        return WebDriverWait(self.driver, PATIENCE, poll_frequency=0.1).until(lambda _: condition())

    def one(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self.one(selector).click()

    def choose(self, group, value):
        self.click(f"#{group} [value='{value}']")

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.run(script, selector)

    def text(self, selector):
        return "".join(self.texts(selector))

    def paste(self, text):
        self.run(
            """const clipboardData = new DataTransfer();
               clipboardData.setData("text/plain", arguments[0]);
               dispatchEvent(Object.assign(new Event("paste"), {clipboardData}))""",
            text,
        )

    def play(self, *squares):
        for square in squares:
            self.click(f"#square-{square}")

    def spoken(self):
        """What a screen reader says of each square, after its name."""
        labels = self.run("return [...document.querySelectorAll('[role=gridcell]')].map(e => e.ariaLabel)")
        return dict(label.split(", ", 1) for label in labels)

    def squares(self, words):
        return [name for name, said in self.spoken().items() if re.search(words, said)]

    def cells(self):
        return "".join({"b": "X", "w": "O", "e": "-"}[said[0]] for said in self.spoken().values())

    def numbers(self, pattern):
        """The number that the pattern's group finds on each square that has one."""
        found = {name: re.search(pattern, said.replace("−", "-")) for name, said in self.spoken().items()}
        return {name: float(match[1]) for name, match in found.items() if match}

    def moves(self):
        return [text.rstrip("?!") for text in self.texts("#moves button > :last-child")]

    def saved(self, extension):
        self.click("#save")
        self.choose("format", extension)
        text = self.one("#saved").get_attribute("value")
        self.click("#save-dialog [aria-label=Close]")
        return text
