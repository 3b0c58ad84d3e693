"""A world's stored rows away from their database: saved with a Foundry world, moved, or trimmed.

Nothing here looks inside a row. Pairing codes and tokens are no part of a history.
"""
