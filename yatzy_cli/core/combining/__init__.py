"""Combining stores as a plan: from snapshots of ours and theirs to ours as it will be, with the conflicts.

    plan = Plan(ours)
    take_in(plan, theirs)       for each source
    settle(plan)

Nothing here reads or writes a store. `club/exchange/` makes the snapshots, and commits the plan or only shows it.
"""
