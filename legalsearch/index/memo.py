"""Remembering what is costly to work out."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")
_MOST_KEPT = 1024
_UNKNOWN = object()


@dataclass
class _Answer:
    value: Any = _UNKNOWN
    computing: Any = field(default_factory=threading.RLock)


class Memo:
    """Keeps the answers last used. Threads that want the same one wait for the first."""

    def __init__(self) -> None:
        self._answers: OrderedDict[Hashable, _Answer] = OrderedDict()
        self._lock = threading.Lock()

    def remember(self, key: Hashable, compute: Callable[[], T]) -> T:
        with self._lock:
            answer = self._answers.get(key) or self._answers.setdefault(key, _Answer())
            self._answers.move_to_end(key)
            if len(self._answers) > _MOST_KEPT:
                self._answers.popitem(last=False)
        with answer.computing:
            if answer.value is _UNKNOWN:
                answer.value = compute()
            return answer.value

    def clear(self) -> None:
        with self._lock:
            self._answers.clear()
