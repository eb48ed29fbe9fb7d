"""Run under a cap on virtual memory, as `ulimit -v` and many batch systems set one."""

import os
import sys

_M_ARENA_MAX = -8  # from glibc's malloc.h
_ARENAS = 2


def spare_address_space() -> None:
    """Under a cap, stop the allocators from reserving what they may never use. Without one, change nothing.

    Arrow's allocator reserves 1 GB when it starts, and glibc's 64 MB for each thread.
    """
    if sys.platform != "linux":
        return
    import resource

    if resource.getrlimit(resource.RLIMIT_AS)[0] == resource.RLIM_INFINITY:
        return
    import ctypes

    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if "MALLOC_ARENA_MAX" not in os.environ and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, _ARENAS)
