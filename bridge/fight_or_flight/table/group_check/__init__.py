"""The group check at a table, with its campaign loss."""
