"""Limits far above real use, so that a stray file cannot fill the machine's memory."""

MAX_FILE_BYTES = 64 * 2**20
MAX_LINES = 5_000_000
MAX_NOTES = 200  # the data must begin within this many lines, and end likewise
MAX_ROW_LENGTH = 100_000  # characters in one row of a table
MAX_DIGITS = 100
MAX_MEMORY_SIZE = 3_000
MAX_GRID_CELLS = MAX_MEMORY_SIZE**2
MAX_VALLEY_CELLS = 1_000_000
MAX_TRIPS = 1_000

# The search budgets are defaults that a caller can raise.
MAX_STATES = 1_000_000
MAX_UPDATES = 10_000_000
MAX_CELL_MINUTES = 6_000_000_000
