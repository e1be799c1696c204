"""This package combines stores. From snapshots of ours and theirs it plans what ours will be, with the conflicts.

    plan = Plan(ours)
    take_in(plan, theirs)       for each source
    settle(plan)

Nothing here reads or writes a store. `club/exchange/` makes the snapshots, and commits the plan or only shows it.
"""
