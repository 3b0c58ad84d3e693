"""Keys to English words, for the command line."""
