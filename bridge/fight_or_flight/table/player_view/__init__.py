"""All that is sent to players. It is built from `public` alone, and cannot import the state."""
