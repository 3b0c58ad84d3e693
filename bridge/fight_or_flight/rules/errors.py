class EncounterError(ValueError):
    """An encounter that cannot be read or played. The message names the field and the cause."""
