"""Pure: what dnd5e's facts mean to the rules."""
