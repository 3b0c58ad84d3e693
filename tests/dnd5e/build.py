from fight_or_flight.protocol.snapshot import CreatureFacts


def facts(**fields) -> CreatureFacts:
    """A hostile creature that walks 30 ft, but for these fields."""
    plain = {"key": "token", "name": "Ghoul", "actor": "actor", "hp": 22, "max_hp": 22}
    return CreatureFacts.model_validate(plain | {"speeds": {"walk": 30}, "disposition": "hostile"} | fields)
