import pytest

from rouge_forty.app import create_app
from tests.support.servers import USUAL


@pytest.fixture
def cards(monkeypatch, tmp_path):
    """The application as a host gets it: set up by the environment, on a database not yet made."""
    for name, value in {**USUAL, "database_url": f"sqlite:///{tmp_path}/cards.db"}.items():
        monkeypatch.setenv(f"ROUGE_FORTY_{name.upper()}", str(value))
    return create_app()
