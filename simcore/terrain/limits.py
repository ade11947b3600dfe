"""The checks' defaults and ranges. This module imports nothing, so that `--help` stays quick."""

USUAL_FOOTPRINT, FOOTPRINTS = 1.0, (0.5, 3.0)
USUAL_ALLOWANCE, ALLOWANCES = 6.0, (1.0, 12.0)
USUAL_SIZ, MOST_SIZ = 3, 9
USUAL_MOV, MOST_MOV = 2, 20
USUAL_VISIBILITY, VISIBILITIES = 16.0, (1.0, 200.0)
USUAL_SIZE, USUAL_SEED = "MEDIUM", 42
MAP_SCALE, SCALES = 8.0, (1.0, 32.0)
"""The cells to an MU, in a map of what is reached or seen."""
ARC_DEGREES = 60
MOST_ROUTE_POINTS = 1000
