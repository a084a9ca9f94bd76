"""`/sneak`, `/disguise` and `/pilfer`."""

from bot.features.stealth import Disguise, Pilfer, Sneak
from cogs.roll_commands import Call, roll_command

WATCHER = "The best watcher's Perception, if known"


@roll_command(
    "Try to go unseen; only the GM sees the result", Call("GM: ask for a Stealth Roll"), perception=WATCHER
)
def sneak(perception: int | None = None) -> Sneak:
    return Sneak(perception)


@roll_command(
    "Pass as somebody else; only the GM sees the result",
    Call("GM: ask for a Disguise roll"),
    perception=WATCHER,
    hurried="Too little time to prepare: 1 to 5",
    unfamiliar="Unfamiliar with that kind of person: 1 to 5",
    observer_familiar="The observer knows that kind of person well: 1 to 5",
)
def disguise(
    perception: int | None = None, hurried: int = 0, unfamiliar: int = 0, observer_familiar: int = 0
) -> Disguise:
    return Disguise(perception, hurried, unfamiliar, observer_familiar)


@roll_command(
    "Take something unnoticed; only the GM sees the result",
    Call("GM: ask for a Pilfer roll", options={"perception": "The victim's Perception"}),
    perception="The victim's Perception, if known",
)
def pilfer(perception: int | None = None) -> Pilfer:
    return Pilfer(perception)
