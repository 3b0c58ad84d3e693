"""A small, stern stand-in for Foundry VTT with dnd5e. See README.md in this folder."""

from . import samples
from .browser import Tab, chromium
from .exports import read_actors
from .runner import StandIn
from .samples import sample_fight
from .switches import Switches
from .world import ASSISTANT, GM, PLAYER_ONE, PLAYER_TWO, SECOND_GM, SERVICE, TRUSTED, TRUSTED_ROLE, World

__all__ = [
    "ASSISTANT",
    "GM",
    "PLAYER_ONE",
    "PLAYER_TWO",
    "SECOND_GM",
    "SERVICE",
    "TRUSTED",
    "TRUSTED_ROLE",
    "StandIn",
    "Switches",
    "Tab",
    "World",
    "chromium",
    "read_actors",
    "sample_fight",
    "samples",
]
