"""Sets Python and its allocators up for a build, where their defaults cost a tenth of its time."""

import atexit
import gc
import os
import sys


def tune_process() -> None:
    # A parsed project is millions of objects that live to the end. By default the collector walks
    # them again and again, and once more on exit.
    gc.set_threshold(100_000, 50)
    atexit.register(gc.freeze)
    # A thread that feeds others should not wait the default 5 ms for the GIL at every step.
    sys.setswitchinterval(0.0005)
    # NumPy's idle threads would spin for a tenth of a second as it loads.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "16")
    # Each batch needs the memory that the last one freed, and fresh pages are slow to get. Arrow's
    # allocator reads this as it loads. glibc's keeps blocks up to the largest that it has freed.
    os.environ.setdefault("MIMALLOC_PURGE_DELAY", "5000")
    bytes(31 * 2**20)
