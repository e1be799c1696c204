"""Serve a store with the rules of --lan, but on the loopback address alone. Tests and benchmarks use it."""

import contextlib
import json
import sys
from pathlib import Path

from yatzy_cli.club import links
from yatzy_cli.club.use_case import Club
from yatzy_cli.web import addresses, server

if __name__ == "__main__":
    club = Club(Path(sys.argv[1]))
    with addresses.listen(0, lan=False) as listener:
        url = links.parse_address(addresses.LOOPBACK, listener.getsockname()[1])
        with links.serving(club, url), contextlib.suppress(KeyboardInterrupt):
            print(json.dumps({"url": url}), flush=True)
            server.serve(club, listener, url, lan=True)
