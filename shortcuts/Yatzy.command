#!/bin/sh
# Copy this file to the desktop. A double click opens the pages, and lets phones in.
PATH="$PATH:$HOME/.local/bin" exec yatzy serve --lan --open
