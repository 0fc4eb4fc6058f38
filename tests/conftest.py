import os
import shutil

import pytest
from hypothesis import HealthCheck, settings
from kits import LEAN, Kit

import printkit
from printkit.layout.loading import load_project

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Builds and proves a kit once for each layout and settings. Don't change what it gives."""
    kits = {}

    def build(layout="default", *overrides, lean=True):
        key = (layout, overrides, lean)
        if key not in kits:
            folder = tmp_path_factory.mktemp("kit")
            kits[key] = Kit(folder, printkit.build(layout, folder, settings=[*(LEAN if lean else ()), *overrides]))
        return kits[key]

    return build


@pytest.fixture(scope="session")
def kit(built):
    """The default kit, whole."""
    return built(lean=False)


@pytest.fixture
def own_kit(built, tmp_path):
    """A small kit that the test may change."""
    return Kit(shutil.copytree(built().folder, tmp_path / "kit"))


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
