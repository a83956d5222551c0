"""The stated limits."""

BODY_BYTES = 16 * 1024 * 1024
POINTS = 100_000
NUMBER = 1e100
ITERATIONS = 100_000
SECONDS = 30.0
SEED = 2**32 - 1

# Past either of these, a stream leaves steps out.
STREAM_STEPS = 5_000
STREAM_BYTES = 24 * 1024 * 1024
