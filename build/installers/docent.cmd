@echo off
rem The command line of an installed Docent, on the Node that came with it.
setlocal
if not defined NODE_COMPILE_CACHE set "NODE_COMPILE_CACHE=%LOCALAPPDATA%\docent\Cache"
"%~dp0..\node\bin\node.exe" --disable-warning=ExperimentalWarning --max-semi-space-size=4 "%~dp0..\app\src-main\cli\main.ts" %*
