import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before numpy loads

import hashlib
import pickle
import shutil
from functools import cached_property

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings
from kits import LEAN, SMALL, TRIMMED, Kit, module, program

import printkit
from printkit.box.loader import load_project

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def once(path, work):
    """Does some work in the first worker that asks, and gives all of them its result."""
    with FileLock(f"{path}.lock"):
        if not path.exists():
            path.write_bytes(pickle.dumps(work()))
    return pickle.loads(path.read_bytes())


class BuiltKit(Kit):
    @cached_property
    def report(self):
        """Proves the kit, which only the tests that read this wait for."""
        report = once(self.folder.with_suffix(".proven"), lambda: printkit.verify_kit(self.folder))
        assert report.failures == []
        return report


@pytest.fixture(scope="session")
def built(tmp_path_factory, worker_id):
    """Builds a kit once for each layout and settings, for all workers. Don't change what it gives."""
    root = tmp_path_factory.getbasetemp()
    kits = {}
    root = root if worker_id == "master" else root.parent

    def build(layout="default", *overrides, lean=True):
        typed = [*(LEAN if lean else ()), *overrides]
        folder = root / f"kit-{hashlib.sha256(repr((layout, typed)).encode()).hexdigest()[:12]}"
        if folder not in kits:
            result = once(
                folder.with_suffix(".built"), lambda: printkit.build(layout, folder, settings=typed, verify=False)
            )
            kits[folder] = BuiltKit(folder, result)
        return kits[folder]

    return build


@pytest.fixture(scope="session")
def kit(built):
    """The default kit, whole."""
    return built(lean=False)


@pytest.fixture(scope="session")
def small(built):
    """Like `built`, with a deck of a few cards."""
    return lambda layout="default", *overrides: built(layout, *SMALL, *overrides, lean=False)


@pytest.fixture
def trimmed(small):
    return lambda profile, *more: small("default", TRIMMED, f"cutter.profile={profile}", *more)


@pytest.fixture
def own_kit(small, tmp_path):
    """A small kit that the test may change."""
    return Kit(shutil.copytree(small().folder, tmp_path / "kit"))


@pytest.fixture(scope="session")
def catalog():
    return load_project().catalog


@pytest.fixture
def write(tmp_path):
    def write(text, name="layout.yaml"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


@pytest.fixture(scope="module")
def browser():
    with module("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program("chromium"), args=["--disable-background-networking"])


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1100, "height": 900}, has_touch=True)
    trouble = []
    page.on("pageerror", trouble.append)
    page.on(
        "request",
        lambda request: (
            request.url.startswith(("file:", "data:", "blob:", "http://127.0.0.1")) or trouble.append(request.url)
        ),
    )
    yield page
    page.close()
    assert not trouble
