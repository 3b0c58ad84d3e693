"""A combat's state machine and its views. Pure: events come in, and new state and commands go out."""
