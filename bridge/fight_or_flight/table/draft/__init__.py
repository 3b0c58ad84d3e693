"""A retreat before its dice: opening and dropping it, and all that the GM can set."""
