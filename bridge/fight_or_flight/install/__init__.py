"""Putting the module into Foundry, and a launcher on the desktop."""
