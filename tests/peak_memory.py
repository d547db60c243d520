import tracemalloc


def peak_memory(action):
    """The most bytes that Python had allocated at once while calling `action`."""
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
