"""Checks of the stand-in itself."""
