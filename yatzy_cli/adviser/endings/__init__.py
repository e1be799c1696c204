"""The chances in a game's last turns, worked out from the boxes that are really left.

`paths` lists every way in which one card can end. `choosing` plays one turn for the best of those ways. `solving` lets
the players choose against each other.
"""
