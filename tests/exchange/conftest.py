import pytest


@pytest.fixture
def played(yatzy, other):
    """Both laptops have the tournament Cup, but only the other one has seated its first round and has the result.

    The fixture's value is the tournament's file on the other laptop.
    """
    yatzy("tournament new Cup A B C D")
    yatzy.copy_to(other)
    other("tournament next Cup")
    other("record --game 1 A=700 B=600 C=500 D=400")
    return next((other.store / "tournaments").iterdir())
