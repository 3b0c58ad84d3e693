"""A table's own rules: read from its world, checked for the settings page, and tried on sample fights."""
