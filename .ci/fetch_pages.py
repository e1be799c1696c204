"""Checks that an installed yatzy serves a game's page and its files."""

import http.client
import json
import subprocess
import sys

with subprocess.Popen([sys.argv[1], "serve", "--port", "0", "--json"], stdout=subprocess.PIPE) as server:
    try:
        assert server.stdout
        connection = http.client.HTTPConnection(json.loads(server.stdout.readline())["url"].split("/")[2])
        for path, text in {"/games/1": "Highest column", "/static/game.js": "tapBox"}.items():
            connection.request("GET", path)
            assert text in connection.getresponse().read().decode(), path
    finally:
        server.terminate()
