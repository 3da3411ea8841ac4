"""The figures of the rule book. Metres, seconds and radians."""

RATE = 60
STEP = 1 / RATE
LONGEST = 150.0  # of a playtest: the game has no end

CELLS = 5
BOLTS = 6  # out of the jar at once
