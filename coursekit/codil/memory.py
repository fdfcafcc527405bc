"""MEMORY: a limited number of entries, in order of activity."""

from bisect import insort
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from coursekit.codil.values import Number

T = TypeVar("T")


@dataclass
class Entry(Generic[T]):
    content: T
    activity: Number


@dataclass
class Memory(Generic[T]):
    """The most active entry is first. Among equals, the one that was ahead stays ahead."""

    size: int
    entries: list[Entry[T]] = field(default_factory=list)

    def add(self, content: T, activity: Number = 0) -> list[T]:
        """Store an entry, and return whatever there is then no room for."""
        insort(self.entries, Entry(content, activity), key=lambda entry: -entry.activity)
        return self.trim()

    def trim(self) -> list[T]:
        dropped = [entry.content for entry in self.entries[self.size :]]
        del self.entries[self.size :]
        return dropped

    def sort(self) -> None:
        self.entries.sort(key=lambda entry: -entry.activity)
