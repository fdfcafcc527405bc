"""The facts: a short list, addressed by name, last in and first out."""

from collections.abc import Iterable

from coursekit.codil.errors import Overrun
from coursekit.codil.values import Fact, Value, stated

ROOM = 31


class Facts:
    def __init__(self, given: Iterable[Fact] = (), room: int = ROOM) -> None:
        self.stack, self.room = list(given), room
        self.clock = 0  # items read so far
        self.used = [0] * len(self.stack)  # when each fact was last read or written
        self.touched: dict[str, str] = {}  # whether each name was first "read" or "written"
        self.made: list[Fact] = []

    def newest(self, name: str) -> Fact | None:
        self.touched.setdefault(name, "read")
        for index in range(len(self.stack) - 1, -1, -1):
            if self.stack[index][0] == name:
                self.used[index] = self.clock
                return self.stack[index]
        return None

    def every(self, name: str) -> list[Value]:
        """All the values of a name, oldest first."""
        self.touched[name] = "read"
        places = [index for index, fact in enumerate(self.stack) if fact[0] == name]
        for index in places:
            self.used[index] = self.clock
        return [self.stack[index][1] for index in places]

    def add(self, name: str, value: Value) -> None:
        fact = name, value
        if len(self.stack) >= self.room:
            raise Overrun(
                f"there is no room for {stated(fact)[:60]}: the facts hold {self.room} items. "
                "Replace a fact with BECOMES, DELETE one, let old ones fade with $FORGET = 20, "
                f"or make room with $FACTS = {min(1000, 2 * self.room)}."
            )
        self.touched.setdefault(name, "written")
        self.stack.append(fact)
        self.used.append(self.clock)
        self.made.append(fact)

    def remove(self, fact: Fact | None) -> None:
        """Take out this very fact, and not another that is equal to it."""
        for index in range(len(self.stack) - 1, -1, -1):
            if fact and self.stack[index] is fact:
                if self.touched.get(fact[0]) == "written":  # an older one may now be read
                    del self.touched[fact[0]]
                del self.stack[index], self.used[index]
                return

    def forget(self, span: int) -> list[Fact]:
        """Take out the facts that none of the last `span` items has used."""
        faded = [fact for fact, used in zip(self.stack, self.used) if self.clock - used >= span]
        for fact in faded:
            self.remove(fact)
        return faded
