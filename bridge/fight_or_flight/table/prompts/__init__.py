"""Questions to a GM or a player. They are derived from the state, so only what is asked can be answered."""
