"""What is stored. Any of it may be a GM's secret, so nothing that speaks to players imports it."""
