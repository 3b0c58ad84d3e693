"""The only door between the state and what players are sent."""
