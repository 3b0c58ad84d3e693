"""What an encounter may hold. Each limit is far above real use, and keeps the exact arithmetic quick."""

FILE_BYTES = 4 * 1024 * 1024  # the most creatures, each written out in full and saved as UTF-16
NESTING = 10  # down to the conditions that one of a creature's options ends; no field holds anything deeper
FIELDS = 100  # in one object; each unknown one costs an error
CREATURES = 2_000
FORCES = 100
NAME_LENGTH = 200
CONDITIONS = 100
NUMBER = 1_000_000
DENOMINATOR = 1_000  # of a written fraction; sums of unlike ones grow with it
SETTING = 1_000  # a number in the house rules
STEPS = 20  # a list in the house rules
HELPS = 200  # a table's own entries for what helps an escape
OPTIONS = 1_000  # of one creature
CHARACTERS = 500  # in a group check at a table, or in its plan; the exact odds grow with the cube of this
PLAN_STEPS = 1_000_000  # a table takes a few thousand
PLAN_MENDS = 4_096  # sets of ills that a plan could mend; any twelve ills are within it
DICE = 2 * CREATURES  # a group check in which everyone has advantage
