"""Switches the phone pages on and off, and shows how to reach them."""

from duelstation._ui.screen import Screen


class PhonePages(Screen):
    title = "Phone pages"
