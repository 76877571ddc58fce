import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Messages are English whatever the developer's locale."""
    monkeypatch.setitem(os.environ, "LC_ALL", "C.UTF-8")
