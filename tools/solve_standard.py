"""Make the table that is shipped for the standard fields, so that the first hint need not wait for it."""

from yatzy_cli import load_rules
from yatzy_cli.adviser import cache, column
from yatzy_cli.adviser.throws import Throws
from yatzy_cli.base.places import shipped
from yatzy_cli.base.progress import unseen

if __name__ == "__main__":
    rules = load_rules("standard")
    throws = Throws(rules.dice)
    values = column.solve(rules, throws, column.score_table(rules, throws), unseen)
    key = cache.key_of("tables", rules, any_columns=True)
    cache.save(shipped("data", "adviser-tables.npz"), key, [column.packed(values)], compress=True)
