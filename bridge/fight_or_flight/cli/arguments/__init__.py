"""Flags, files and names that several commands take."""
