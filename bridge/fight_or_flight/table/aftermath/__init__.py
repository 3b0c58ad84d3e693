"""What follows a result under any procedure: its price, fates, the wrap-up, and undo."""
