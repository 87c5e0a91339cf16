"""Runs the solver's generators, which pause between slices."""


def run_to_end(steps):
    """What a generator returns."""
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        return stop.value
