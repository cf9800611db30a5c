"""The machine's cores."""

import os


def usable_cores() -> int:
    """The number of cores that this process may run on."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def share_the_cores() -> None:
    """Make torch's idle threads sleep soon. It must be called before torch is imported.

    By default they spin while they wait for each other, which is many times slower once other jobs hold the cores.
    """
    if "OMP_WAIT_POLICY" not in os.environ:
        os.environ.setdefault("GOMP_SPINCOUNT", "1000")  # GNU's OpenMP, on Linux
        os.environ.setdefault("KMP_BLOCKTIME", "0")  # Intel's and LLVM's
