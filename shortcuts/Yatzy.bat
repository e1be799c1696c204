@echo off
rem Copy this file to the desktop. A double click opens the pages, and lets phones in.
set program=py -m yatzy_cli
yatzy.exe --version >nul 2>&1
if not errorlevel 1 set program=yatzy.exe
%program% serve --lan --open || pause
