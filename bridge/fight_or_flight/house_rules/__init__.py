"""A table's own rules: read from its world, checked for the settings page, and tried on sample fights."""

from .world import own_helps, settings_of

__all__ = ["own_helps", "settings_of"]
