import pytest


@pytest.fixture
def played(yatzy, other):
    """Both laptops have the tournament Cup, but only the other one has seated its first round and has the result.

    The fixture's value is the tournament's file on the other laptop.
    """
    yatzy("tournament new Cup Anna Bo Carl Dorte")
    yatzy.copy_to(other)
    other("tournament next Cup")
    other("record --game 1 Anna=700 Bo=600 Carl=500 Dorte=400")
    return next((other.store / "tournaments").iterdir())
