import pytest

from vitalife._engines.hashlife import store


@pytest.fixture
def collections(monkeypatch):
    """Gains an entry at each garbage collection."""
    calls, collect = [], store.collect
    monkeypatch.setattr(store, "collect", lambda *arguments: calls.append(1) or collect(*arguments))
    return calls
