"""A world's history as records: to be saved with a Foundry world, moved, exported, imported or deleted.

Pairing codes and tokens are no part of a history.
"""
