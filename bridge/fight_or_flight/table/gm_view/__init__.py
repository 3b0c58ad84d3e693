"""What a GM sees: the window, and the panel under a card."""
