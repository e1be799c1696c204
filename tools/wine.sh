#!/usr/bin/env bash
# Runs Windows' Python under Wine, with this project installed: tools/wine.sh -m pytest
# It is set up in .wine-python the first time. That takes Debian or Ubuntu, and micromamba.
set -euo pipefail
cd "$(dirname "$0")/.."
home=$PWD/.wine-python
python=$home/python
packages=$python/Lib/site-packages
# numpy aborts with Wine's own C library.
export WINEPREFIX=$home/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;ucrtbase=n,b'
export WINEPATH=Z:$python/Library/bin PYTHONSAFEPATH=1

install() {
  python3 -m pip install --quiet --upgrade --target "$packages" --platform win_amd64 --python-version 3.12 \
    --only-binary :all: "$@"
}

if [ ! "$home/done" -nt pyproject.toml ]; then
  if ! command -v wine >/dev/null || ! command -v x86_64-w64-mingw32-ld >/dev/null; then
    as_root=$([ "$(id -u)" = 0 ] || echo sudo)
    $as_root apt-get update
    $as_root apt-get install --yes --no-install-recommends wine wine64 binutils-mingw-w64-x86-64
  fi
  command -v micromamba >/dev/null || { echo "Install micromamba, which fetches Windows' Python." >&2; exit 1; }
  rm -rf "$home"
  micromamba create --quiet --yes --prefix "$python" --platform win-64 --channel conda-forge python=3.12
  rm -rf "${python:?}/lib" # It clashes with Lib.

  # pip reads markers as on Linux, so it leaves out colorama and tzdata. A newer numpy calls what Wine 8 lacks.
  mapfile -t wanted < <(python3 -c 'import tomllib
project = tomllib.load(open("pyproject.toml", "rb"))["project"]
print(*project["dependencies"], *project["optional-dependencies"]["test"], sep="\n")')
  install "${wanted[@]}" 'numpy<2.3' colorama tzdata

  # Wine 8 has neither WMI nor CopyFile2, nor the library that code written in Rust gets random numbers from.
  rm -f "$python/DLLs/_wmi.pyd"
  printf 'import _winapi\n\ndel _winapi.CopyFile2\n' >"$packages/sitecustomize.py"
  printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$home/random.def"
  x86_64-w64-mingw32-ld --shared --entry 0 -o "$python/bcryptprimitives.dll" "$home/random.def"

  wine wineboot --init
  wine winecfg -v win10
  touch "$home/done"
fi

rm -rf "$packages"/yatzy_cli*
cp -r yatzy_cli "$packages/"
if [ -t 0 ] && [ "${2:-}" != pytest ]; then
  wine "$python/python.exe" "$@"
else
  true | wine "$python/python.exe" "$@" 2>&1 | cat # Under Wine, Python only starts with pipes or a console.
fi
