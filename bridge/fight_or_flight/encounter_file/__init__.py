"""Reading and checking the file that `odds` and `resolve` take."""
