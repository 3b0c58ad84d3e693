"""The SQLite database, and the data folder that holds it."""
