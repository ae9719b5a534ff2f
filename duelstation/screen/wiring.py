"""Hands each of the screen's menus the parts of the station that it uses."""

from functools import partial
from pathlib import Path

from duelstation.doctor.monitor import Devices
from duelstation.journal import Backups
from duelstation.screen.voice import apply_sound_settings
from duelstation.session import FightMode, SecondEditionMode, Session, StoryMode
from duelstation.session.core.back_up import back_up
from duelstation.session.core.jobs import Jobs
from duelstation.session.huckster.menu import Fights
from duelstation.session.huckster.pause_menu import FightPauseMenu, story_pause_menu
from duelstation.session.main_menu import MainMenu
from duelstation.session.settings_menu import SettingsMenu
from duelstation.session.station.menu import StationMenu
from duelstation.session.station.phone_pages import PhonePages, Server
from duelstation.session.station.recovery import (
    BackupOffer,
    SettingsOffer,
    recovery_warnings,
    report_problems,
)
from duelstation.session.station.self_test import SelfTest
from duelstation.session.station.stick.menu import StickMenu


def open_menus(
    session: Session, devices: Devices, backups: Backups, pages: Server, data: Path, installed: bool
) -> None:
    """Opens the main menu, and over it anything that went wrong at start-up."""
    settings, games, modes, sound = session.settings, session.games, session.modes, devices.sound

    fights, settings_menu = Fights(session), partial(SettingsMenu, settings, sound)
    session.pause_menus[FightMode] = lambda game: FightPauseMenu(
        game, fights.skill_check, settings_menu
    )
    for kind in (StoryMode, SecondEditionMode):
        session.pause_menus[kind] = lambda game: story_pause_menu(game, settings_menu)
    self_test = partial(SelfTest, devices, data, games, session.executor)
    phone_pages = partial(PhonePages, settings, pages, session.directions)
    stop = None if installed else session.stop
    jobs = Jobs(modes)
    session.warning_sources.append(jobs.warnings)
    session.way_out.back_up = partial(back_up, session, jobs)
    stick = partial(StickMenu, session, jobs, data, self_test)
    parts = self_test, phone_pages, stick, settings, sound, backups, games, session.way_out
    station = partial(StationMenu, session.cameras, *parts, stop)
    modes.set_home(MainMenu(session, fights, station))
    apply_sound_settings(sound, settings)

    if devices.gpio.problem:
        modes.tell(devices.gpio.problem)
    # The problems open last, so that the cause is read before any offer.
    if backups.offer and backups.is_loss_new:
        modes.open(BackupOffer(backups, games))
    if settings.is_on_backup:
        modes.open(SettingsOffer(settings, sound))
    report_problems(modes, games, settings, backups)
    session.warning_sources.append(partial(recovery_warnings, games, settings, backups))
