@echo off
rem Double-click this file to start Duelstation on Windows. launchers\start.sh takes the same steps.
rem A path may hold any sign, so each is in quotation marks, and none is in a block or a call.
setlocal DisableDelayedExpansion
title Duelstation
if not exist "%~dp0launchers\uv.toml" goto not_unpacked
pushd "%~dp0"

set "UV_VERSION=0.14.0"
rem Not in the download, which may be read-only or synced.
set "TOOLS=%LOCALAPPDATA%\duelstation-tools"
set "PYTHON=%TOOLS%\libraries\Scripts\python.exe"
rem A copy, made once all that it lists is there.
set "READY_FOR=%TOOLS%\libraries\pyproject.toml"
set "PYTHONHOME="
set "PYTHONPATH="
set "PYTHONPYCACHEPREFIX=%TOOLS%\compiled"
set "PYGAME_HIDE_SUPPORT_PROMPT=1"
set "UV_CACHE_DIR=%TOOLS%\downloads"
set "UV_PYTHON_INSTALL_DIR=%TOOLS%\python"
set "UV_SYSTEM_CERTS=1"
if not defined UV_INSTALLER_GITHUB_BASE_URL set "UV_INSTALLER_GITHUB_BASE_URL=https://github.com"

set "IS_READY=import filecmp, os; exit(not filecmp.cmp('pyproject.toml', os.environ['READY_FOR'], False))"
if exist "%READY_FOR%" "%PYTHON%" -c "%IS_READY%" 2>nul && goto run

if "%PROCESSOR_ARCHITECTURE%%PROCESSOR_ARCHITEW6432%"=="x86" goto too_old
if not exist "%SystemRoot%\System32\tar.exe" goto too_old
mkdir "%TOOLS%" 2>nul
if not exist "%TOOLS%" goto no_folder
rem Only one window can hold this file, so a second cannot clear away what the first is fetching.
set "OUTCOME=busy"
call :holding >"%TOOLS%\setting-up"
goto %OUTCOME%

:holding
call :set_up >&2
exit /b

:set_up
set "HAS_PYTHON="
if exist "%READY_FOR%" "%PYTHON%" -c "pass" 2>nul && set "HAS_PYTHON=yes"
if defined HAS_PYTHON echo This is another version of Duelstation, which may need to fetch a library.
if not defined HAS_PYTHON echo Setting up Duelstation. This fetches about 150 MB, and takes a few minutes.
if not defined HAS_PYTHON echo Later starts need no internet. It all goes in "%TOOLS%".
set "OUTCOME=not_fetched"

echo.
echo Step 1 of 4: uv, the tool that fetches the rest.
rem Windows on ARM runs x64 programs too, and pygame has a wheel only for those.
set "UV=%TOOLS%\uv.exe"
set "UV_ZIP=%UV_INSTALLER_GITHUB_BASE_URL%/astral-sh/uv/releases/download/%UV_VERSION%/uv-x86_64-pc-windows-msvc.zip"
if exist "%UV%" "%UV%" --version >nul 2>nul && goto has_uv
rem These two are given no path, since they may misread its accents.
pushd "%TOOLS%"
"%SystemRoot%\System32\curl.exe" --fail --location --progress-bar --connect-timeout 20 --speed-time 60 --output uv.zip "%UV_ZIP%" || exit /b
"%SystemRoot%\System32\tar.exe" -xf uv.zip uv.exe || exit /b
del uv.zip
popd
:has_uv

echo.
echo Step 2 of 4: Python.
if defined HAS_PYTHON goto has_python
if exist "%TOOLS%\libraries" rmdir /s /q "%TOOLS%\libraries"
rem pygame has no wheel for a Python after 3.13.
"%UV%" venv --no-project "%TOOLS%\libraries" --python-preference only-managed --python cpython-3.13-windows-x86_64-none || exit /b
:has_python

echo.
echo Step 3 of 4: the libraries.
set "INSTALL=pip install --config-file launchers\uv.toml -r pyproject.toml --python"
rem Another version may have fetched them all, and there may be no network now.
"%UV%" %INSTALL% "%PYTHON%" --offline 2>nul && goto has_libraries
"%UV%" %INSTALL% "%PYTHON%" || exit /b
:has_libraries

echo.
echo Step 4 of 4: checking that they run.
set "OUTCOME=does_not_run"
"%PYTHON%" -c "import duelstation.station" || exit /b
type pyproject.toml >"%READY_FOR%"
rmdir /s /q "%UV_CACHE_DIR%" 2>nul
echo.
set "OUTCOME=run"
exit /b

:run
echo Duelstation is starting. Leave this window open while you play.
"%PYTHON%" -m duelstation %*
set "STATUS=%ERRORLEVEL%"
if "%STATUS%"=="0" exit /b 0
if "%STATUS%"=="130" exit /b 0
echo.
if "%STATUS%"=="1" goto refused
if "%STATUS%"=="2" goto refused
echo Duelstation has crashed. Start it again: every saved game is still there.
echo If it keeps crashing, send a picture of this window with your question.
goto stay

:refused
echo Duelstation cannot go on. The last line above says why.
goto stay

:not_unpacked
echo Duelstation's other files cannot be found, so it may still be inside the ZIP.
echo Right-click the ZIP, choose Extract All, and start from the new folder.
goto stay

:too_old
echo Duelstation needs 64-bit Windows 10, from 2018 or later, or Windows 11.
goto stay

:no_folder
echo Nothing can be saved in "%TOOLS%". The disk may be full or read-only.
goto stay

:busy
echo Duelstation is already setting up, in another window.
goto stay

:not_fetched
echo.
echo That could not be fetched. Setting up needs the internet, this once, and 700 MB
echo free on the disk. Connect, or try another network, or make room. Then start again.
goto stay

:does_not_run
echo.
echo Duelstation does not run on this computer. The last line above says what it lacks.
echo If that is a DLL for cv2, add the Media Feature Pack in Settings.

:stay
echo.
pause
exit /b 1
