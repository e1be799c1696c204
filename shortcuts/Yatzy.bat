@echo off
rem Copy this file to the desktop. A double click opens the pages, and lets phones in.
set program=py -m yatzy_cli
where /q yatzy.exe && set program=yatzy.exe
%program% serve --lan --open || pause
