"""What each game system's facts mean to the rules."""
