"""The pages that the station serves to phones and a projector."""

from duelstation.pages.page_server import PageServer
