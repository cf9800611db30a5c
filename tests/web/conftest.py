import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=30_000)  # the cores may be busy

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

# For each mark, its label and the text above its bars, as the browser laid them out. Fails unless the text is drawn in
# reading order, and each bar lies under all of its piece.
READ_MARKS = """root => {
  const marks = [], open = {}, lineHeight = parseFloat(getComputedStyle(root).lineHeight);
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = new Range();
  for (let node, before; (node = walker.nextNode()); ) {
    if (node.parentElement.closest(".bar")) continue;
    for (const { 0: character, index } of node.data.matchAll(/\\S/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + character.length);
      const box = range.getBoundingClientRect(), down = box.top - (before ?? box).top;
      if (down < -5 || (down < 5 && box.left < before?.left)) throw Error(`${character} is drawn out of order`);
      before = box;
    }
  }
  for (const piece of root.querySelectorAll(".piece")) {
    const [text, ...bars] = piece.children;
    bars.forEach((bar, lane) => {
      if (!bar.dataset.group) return;
      if (bar.matches(".first")) marks.push(open[lane] = ["", ""]);
      const above = text.getBoundingClientRect(), own = bar.getBoundingClientRect();
      if (own.top < above.bottom || Math.abs(own.left - above.left) > 3) throw Error("a bar is not under its text");
      if (above.height > 1.5 * lineHeight) throw Error("a piece takes several lines");
      open[lane][0] += bar.textContent;
      open[lane][1] += text.textContent;
    });
  }
  const copy = root.cloneNode(true);
  copy.querySelectorAll(".bar").forEach(bar => bar.remove());
  return [copy.textContent, marks];
}"""


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("The pages are tested in Chromium, which is not on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser):
    """Fails the test on a script error, on markup that came alive, and on any request beyond the test's own server."""
    page, faults = browser.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
    page.on("request", lambda sent: sent.url.startswith(("file:", "http://127.0.0.1:")) or faults.append(sent.url))
    yield page
    assert not faults and page.locator("img, u").count() == 0
    page.close()


@pytest.fixture(scope="session")
def read_marks():
    """Gives a marked text, and the set of its (label, span) pairs."""

    def read(locator):
        text, marks = locator.locator(".marked").evaluate(READ_MARKS)
        return text, set(map(tuple, marks))

    return read
