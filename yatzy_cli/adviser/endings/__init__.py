"""This package works out the chances in a game's last turns, from the boxes that are really left.

`paths` lists every way in which one card can end. `choosing` plays one turn for the best of those ways. `solving` lets
the players choose against each other. `spreads` says who wins, when each player's end is left to chance.
"""
