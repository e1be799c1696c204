#!/bin/sh
# Copy this file to the desktop. A double click opens the pages, and lets phones in.
PATH="$PATH:$HOME/.local/bin"
program="python3 -m yatzy_cli"
command -v yatzy >/dev/null && program=yatzy
exec $program serve --lan --open
