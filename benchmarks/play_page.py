"""Times a new Classic puzzle on the play page, from the press to its picture, with the processor slowed four times.

Chromium slows only a page's own thread, so the wait for the worker is measured too.
Run it with the path of a play.html. It needs Chromium, and the package's extra "judges".
"""

import itertools
import shutil
import statistics
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

SLOWDOWN = 4
TIME_THE_WORKER = """
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  if (message.job === "deal") {
    const start = performance.now();
    const note = ({ data }) => { if (typeof data === "string") window.inWorker = performance.now() - start; };
    this.addEventListener("message", note);
    setTimeout(() => this.removeEventListener("message", note), 1000);
  }
  post.call(this, message);
};"""
DEAL = """async ([level, verifiers]) => {
  const changed = () => new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
  const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  Object.assign(document.forms.deal.elements.level, { value: level });
  Object.assign(document.forms.deal.elements.verifiers, { value: verifiers });
  const start = performance.now();
  document.querySelector("#deal .main").click();
  await changed();
  await painted();
  const times = [performance.now() - start, window.inWorker];
  location.hash = "";
  await new Promise((resolve) => setTimeout(resolve, 1000));
  return times;
}"""


def main(path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 700})
        page.add_init_script(TIME_THE_WORKER)
        page.goto(Path(path).resolve().as_uri())
        page.wait_for_timeout(1000)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        kinds = list(itertools.product(("easy", "standard", "hard"), (4, 5, 6)))
        times = [page.evaluate(DEAL, kind) for kind in kinds * 4]
    as_seen = [whole for whole, _ in times]
    with_a_slow_worker = [whole + (SLOWDOWN - 1) * in_worker for whole, in_worker in times]
    for name, each in (("As seen", as_seen), ("With the worker's share counted four times", with_a_slow_worker)):
        print(f"{name}: median {statistics.median(each):.0f} ms, slowest {max(each):.0f} ms, of {len(each)}")


if __name__ == "__main__":
    main(sys.argv[1])
