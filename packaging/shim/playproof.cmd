@echo off
rem The command line of the installed app: its own program, run as Node.
setlocal
set ELECTRON_RUN_AS_NODE=1
"%~dp0..\..\Playproof.exe" "%~dp0..\app\bin\playproof.js" %*
exit /b %errorlevel%
