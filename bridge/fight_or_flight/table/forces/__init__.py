"""Who is in which Force, whose side that is on, and the encounter that they make."""
