from yatzy_cli.cli.main import run

run()
