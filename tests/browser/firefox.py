"""Firefox through Selenium, with the part of Playwright's `Page` that `Lab` needs.

Playwright can drive only a Firefox of its own making.
"""

import shutil
from contextlib import contextmanager
from types import SimpleNamespace

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

KEYS = {"Space": Keys.SPACE, "Enter": Keys.ENTER, "End": Keys.END, "Control": Keys.CONTROL}
KEYS |= {"Home": Keys.HOME, "Shift": Keys.SHIFT, "Tab": Keys.TAB}
KEYS |= {f"Arrow{way}": getattr(Keys, way.upper()) for way in ("Up", "Down", "Left", "Right")}
# Selenium fills a file input directly, so the button must not open its dialog.
NO_DIALOG = "HTMLInputElement.prototype.click = () => {}"


def program(*names):
    for path in filter(None, map(shutil.which, names)):
        return path
    raise RuntimeError(f"{names[0]} is not on PATH")


@contextmanager
def firefox_page():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(program("geckodriver"))
    with webdriver.Firefox(options, service) as driver:
        driver.set_script_timeout(300)
        yield Page(driver)


class Page:
    def __init__(self, driver):
        self._driver = driver
        self.goto = driver.get
        self.mouse = Mouse(driver)
        self.keyboard = Keyboard(driver)

    def evaluate(self, script, argument=None):
        call = f"const it = {script}; return it instanceof Function ? it(arguments[0]) : it;"
        return self._driver.execute_script(call, argument)

    def set_viewport_size(self, size):
        frame = self.evaluate("[outerWidth - innerWidth, outerHeight - innerHeight]")
        self._driver.set_window_size(size["width"] + frame[0], size["height"] + frame[1])

    def screenshot(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self._driver.get_screenshot_as_png())

    @contextmanager
    def expect_file_chooser(self):
        def set_files(path):
            self._driver.find_element("css selector", ".gridlib-upload input").send_keys(str(path))

        self._driver.execute_script(NO_DIALOG)
        yield SimpleNamespace(value=SimpleNamespace(set_files=set_files))


class Mouse:
    def __init__(self, driver):
        self._driver = driver
        self._place = (0, 0)

    def move(self, x, y):
        self._at(x, y).perform()

    def click(self, x, y, click_count=1):
        actions = self._at(x, y)
        for _ in range(click_count):
            actions.click()
        actions.perform()

    def down(self):
        ActionChains(self._driver).click_and_hold().perform()

    def up(self):
        ActionChains(self._driver).release().perform()

    def wheel(self, across, down):
        origin = ScrollOrigin.from_viewport(*self._place)
        ActionChains(self._driver).scroll_from_origin(origin, across, down).perform()

    def _at(self, x, y):
        self._place = round(x), round(y)
        actions = ActionChains(self._driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(*self._place)
        return actions


class Keyboard:
    def __init__(self, driver):
        self._driver = driver

    def press(self, chord):
        keys = [KEYS.get(key, key) for key in chord.split("+")]
        actions = ActionChains(self._driver)
        for key in keys:
            actions.key_down(key)
        for key in reversed(keys):
            actions.key_up(key)
        actions.perform()

    def type(self, text):
        ActionChains(self._driver).send_keys(text.replace("\n", Keys.ENTER)).perform()
