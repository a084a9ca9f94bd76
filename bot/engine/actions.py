"""What a button, menu or form stands for. Its custom id, `game:verb:argument…`, holds all of its state."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar, TypeVar

from msgspec import Struct, structs

from bot.engine.game import Game
from bot.engine.turn import Turn
from bot.model.messages import Button, Menu
from bot.model.phrases import small

T = TypeVar("T")
PAGE_MARK = "#page"


class Action(Struct, frozen=True, array_like=True):
    """Its tag is its verb. Posted buttons outlive a release, so a new field goes last and has a default."""

    slow: ClassVar[bool] = False  # it can outlast Discord's three seconds, so the tap is acknowledged first

    @abstractmethod
    def authorize(self, turn: Turn) -> None:
        """Refuse whoever may not tap it. Discord checks nothing, and a client can send any custom id."""

    @property
    def spends(self) -> str:
        """For a button that works once: a name that it shares with its alternatives."""
        return ""

    @property
    def text(self) -> str:
        values = [f":{value:d}" if isinstance(value, int) else f":{value}" for value in structs.astuple(self)]
        return f"{self.__struct_config__.tag}{''.join(values)}"

    def button(self, label: str, *, primary: bool = False) -> Button:
        return Button(label, self.text, primary)

    def refresh_button(self) -> Button:
        """A list that has one is also drawn again whenever a tap on it changes something."""
        return Button("Refresh", self.text + PAGE_MARK)


class AnyoneAction(Action, frozen=True):
    """For anyone, since it reaches only what is their own or public."""

    def authorize(self, turn: Turn) -> None:
        pass


class GmAction(Action, frozen=True):
    def authorize(self, turn: Turn) -> None:
        turn.require_gm()


class GmAnswer(GmAction, frozen=True):
    """An answer to a note. It leaves the note when the state of the game no longer calls for it."""

    @abstractmethod
    def is_open(self, game: Game) -> bool: ...


def menu(prompt: str, options: Iterable[tuple[str, Action]]) -> Menu:
    """The actions may differ only in their last argument, which becomes each option's value."""
    parts = [(label, *action.text.rsplit(":", 1)) for label, action in options]
    return Menu(prompt, parts[0][1] if parts else "", tuple((label, int(last)) for label, _, last in parts))


def paged(
    items: Sequence[T], page: int, size: int, turn_to: Callable[[int], Action]
) -> tuple[Sequence[T], str, tuple[Button, ...]]:
    """One page of a list, a line that says which, and the buttons that turn it."""
    last = max(0, (len(items) - 1) // size)
    page = min(max(page, 0), last)
    turns = [("Previous", page - 1), ("Next", page + 1)]
    return (
        items[page * size : (page + 1) * size],
        small(f"Page {page + 1} of {last + 1}") if last else "",
        tuple(turn_to(to).button(label) for label, to in turns if 0 <= to <= last),
    )
