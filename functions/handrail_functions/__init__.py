"""Lambda entry points."""

import gc

# Imports make many objects and free few. At the default of 700, collecting takes a sixth of a cold start.
gc.set_threshold(200_000)
