"""The terminal, the keyboard, and failures in plain words."""
