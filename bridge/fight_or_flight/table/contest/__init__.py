"""The Fight or Flight contest at a table."""
