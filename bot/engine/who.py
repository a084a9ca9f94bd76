"""An interaction, as plain values."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Who:
    """Who is acting, and where."""

    id: int  # the interaction's
    user: int
    name: str
    guild: int | None
    channel: int
    home: int  # the channel itself, or a thread's parent
    in_private_thread: bool = False
    sees: Callable[[int, int], bool] = operator.eq  # whether all who can read one channel can read another
    upload_limit: int = 0
    tapped: bool = False
    page: str = ""  # the action that redraws the list which was tapped, if it was one
    answers: Mapping[str, str] = field(default_factory=dict)  # a form's

    @property
    def room(self) -> int:
        return self.channel if self.in_private_thread else self.home
