import pytest


@pytest.fixture
def played(yatzy, other):
    """The other laptop has seated a round of a tournament that both have, and has its result."""
    yatzy("tournament new Cup A B C D")
    yatzy.copy_to(other)
    other("tournament next Cup")
    other("record --game 1 A=700 B=600 C=500 D=400")
    return next((other.store / "tournaments").iterdir())
