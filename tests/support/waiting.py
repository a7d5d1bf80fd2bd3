import time


def wait_for(condition, *, seconds=60, what=None):
    """Poll until `condition()` gives something true, and return that."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Waited {seconds} s for {what or condition}.")
        time.sleep(0.05)
    return value
