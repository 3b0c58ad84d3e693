"""Both procedures, pure and exact. This package imports nothing else of ours."""
