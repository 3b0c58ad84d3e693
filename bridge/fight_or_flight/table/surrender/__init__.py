"""A Force gives up instead of fleeing. Nothing is rolled."""
