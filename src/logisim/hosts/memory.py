"""The memory that visitors' files may take, all together, in one process."""

import ctypes
import platform
import threading

from logisim.data.tables.limits import MB

DEFAULT_MEGABYTES = 1000
WORTH_RETURNING = 20 * MB


class MemoryBudget:
    def __init__(self, megabytes: int = DEFAULT_MEGABYTES) -> None:
        self.total = megabytes * MB
        self._held: dict[object, int] = {}
        self._lock = threading.Lock()

    @property
    def used(self) -> int:
        with self._lock:
            return sum(self._held.values())

    def claim(self, owner: object, size: int) -> bool:
        """Makes `size` all that `owner` holds, if there is room. Holding less always works."""
        with self._lock:
            before = self._held.get(owner, 0)
            if size > before and sum(self._held.values()) - before + size > self.total:
                return False
            self._held[owner] = size
            if not size:
                del self._held[owner]
        if before - size > WORTH_RETURNING and platform.libc_ver()[0] == "glibc":
            ctypes.CDLL(None).malloc_trim(0)  # glibc otherwise keeps freed memory for itself
        return True
