"""Parallel work in bounded memory, on threads: Arrow, numpy and zlib release the GIL."""

import queue
import threading
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def flat_map(
    function: Callable[[T], Iterable[R]], items: Iterable[T], threads: int, ahead: int = 1
) -> Generator[R, None, None]:
    """What `function` yields for each item, at most `ahead` results before the reader."""
    source, source_lock = iter(items), threading.Lock()
    results: queue.Queue[list[R]] = queue.Queue(ahead)
    stopping = threading.Event()

    def take() -> list[T]:
        with source_lock:
            return [] if stopping.is_set() else list(islice(source, 1))

    def work() -> None:
        try:
            while taken := take():
                for result in function(taken[0]):
                    results.put([result])
                    if stopping.is_set():
                        return
        except BaseException:
            stopping.set()
            raise
        finally:
            results.put([])

    with ThreadPoolExecutor(threads) as pool:
        workers = [pool.submit(work) for _ in range(threads)]
        running = threads
        try:
            while running:
                result = results.get()
                running -= not result
                yield from result
        finally:
            stopping.set()
            while running:
                running -= not results.get()
        for worker in workers:
            worker.result()
