"""What an encounter may hold. Each limit is far above real use, and keeps the exact arithmetic quick."""

FILE_BYTES = 4 * 1024 * 1024  # the most creatures, each written out in full and saved as UTF-16
NESTING = 6  # down to a creature's speeds; no field holds anything deeper
FIELDS = 100  # in one object; each unknown one costs an error
CREATURES = 2_000
FORCES = 100
NAME_LENGTH = 200
CONDITIONS = 100
NUMBER = 1_000_000
DENOMINATOR = 1_000  # of a written fraction; sums of unlike ones grow with it
DICE = 2 * CREATURES  # a group check in which everyone has advantage
