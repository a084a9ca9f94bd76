"""Rolls as plain data: one can be played now, wait behind a button, or be held for the GM."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from bot.model import limits
from bot.model.refusals import Refusal, ability_named, new_name, short_text, within
from bot.model.text import match, without_remark
from bot.rules.locks import Hindrance, Tools
from bot.rules.poison import Potency
from bot.rules.rulebook import d20
from bot.rules.sheet import CHARACTERISTICS
from bot.rules.stealth import WORST_CONDITION


class Audience(StrEnum):
    table = auto()
    gm = auto()
    blind = auto()
    me = auto()


class Sensed(StrEnum):
    danger = auto()
    thoughts = auto()


class Base(Struct, frozen=True, tag=True, kw_only=True):
    """The class's name is its tag in the database."""

    blind: ClassVar[str] = ""  # for a blind roll: all that the table hears, after the character's name
    needs_gm: ClassVar[bool] = True
    secret: bool = False

    def checked(self) -> Self:
        """The request with its names in their proper spelling; refused if it is out of range."""
        return self

    @property
    def for_party(self) -> bool:
        return isinstance(self, Sense | Notice) and self.group

    @property
    def title(self) -> str:
        """What a call asks for. It is public, so it holds none of the GM's numbers."""
        return type(self).__name__


class Pick(Base, frozen=True):
    name: str | None = None
    tools: Tools = Tools.picks
    hindered: Hindrance | None = None
    lock: int = 0  # once the name is resolved, so that buttons outlast a renaming
    rounds: int = 1
    insist: bool = False  # ask the GM although the name is close to that of a lock on show

    def checked(self) -> Self:
        return replace(self, name=self.name and new_name("A lock's name", without_remark(self.name)))

    @property
    def title(self) -> str:
        return f"Picklock ({self.name})"


class Ability(Base, frozen=True):
    name: str
    modifier: int | None = None
    focus: bool = False
    untrained: bool = False  # the player has chosen the Attribute Test
    value: int | None = None  # as it stood when the roll was held
    multiplier: int | None = None  # the GM's answer in hold mode

    def checked(self) -> Self:
        within("The modifier", self.modifier, -99, 99)
        return replace(self, name=ability_named(self.name))

    @property
    def title(self) -> str:
        return self.name


class Check(Base, frozen=True):
    needs_gm = False
    what: str
    difficulty: int | None = None
    score: int | None = None
    skill: str | None = None
    force_roll: bool = False

    def checked(self) -> Self:
        within("The difficulty", self.difficulty, 1, 99)
        within("The score", self.score, 0, 99)
        if self.score is not None and self.skill:
            raise Refusal("`score` is the whole score, Rank included. Give `score` or `skill`, not both.")
        known = [*(stat.label for stat in CHARACTERISTICS.values()), *d20().skills]
        what = match(self.what, known) or new_name("A check's name", self.what)
        skill = self.skill and (match(self.skill, d20().skills) or new_name("A skill", self.skill))
        if skill and what in d20().skills and skill != what:
            raise Refusal(f"{what} is a skill already. Leave out `skill`, or put a characteristic in `what`.")
        return replace(self, what=what, skill=skill)

    @property
    def characteristic(self) -> str | None:
        by_label = (key for key, stat in CHARACTERISTICS.items() if stat.label == self.what)
        return next(by_label, d20().skills.get(self.what))

    @property
    def title(self) -> str:
        return f"{self.skill or self.what} check"


class Sense(Base, frozen=True):
    blind = "reaches out with Supernatural Senses"
    kind: Sensed
    group: bool = False

    @property
    def title(self) -> str:
        return "Supernatural Senses"


class Notice(Base, frozen=True):
    blind = "looks and listens"
    group: bool = False


class Sneak(Base, frozen=True):
    blind = "tries to go unseen"
    perception: int | None = None

    def checked(self) -> Self:
        within("Perception", self.perception, 0, 99)
        return self


class Pilfer(Sneak, frozen=True):
    blind = "tries to pilfer"


class Disguise(Sneak, frozen=True):
    blind = "tries a disguise"
    hurried: int = 0
    unfamiliar: int = 0
    observer_familiar: int = 0

    def checked(self) -> Self:
        for name in ("hurried", "unfamiliar", "observer_familiar"):
            within(f"`{name}`", getattr(self, name), 0, WORST_CONDITION)
        return super().checked()


class Fall(Base, frozen=True):
    needs_gm = False
    metres: float
    armour: int | None = None
    landing: bool | None = None

    def checked(self) -> Self:
        within("The height in metres", self.metres, 0, 100_000)
        within("Armour", self.armour, 0, 99)
        return self

    @property
    def title(self) -> str:
        return f"Fall of {self.metres:g} m"


class Poison(Base, frozen=True):
    needs_gm = False
    potency: Potency
    fatal: bool = False
    strength: int | None = None

    def checked(self) -> Self:
        within("Strength", self.strength, 0, 99)
        return self


class PoisonRound(Base, frozen=True):
    needs_gm = False
    potency: Potency
    round: int


class Roll(Base, frozen=True):
    dice: str
    label: str = ""
    times: int = 1
    to: Audience = Audience.table

    def checked(self) -> Self:
        short_text("A label", self.label, limits.LABEL)
        return self


Request = (
    Pick | Ability | Check | Sense | Notice | Sneak | Pilfer | Disguise | Fall | Poison | PoisonRound | Roll
)


class Holder(StrEnum):
    """Who may tap a ticket's button."""

    PLAYER = auto()  # the character's player, or a GM
    AUTHOR = auto()  # whoever caused the card
    GM = auto()
    EACH = auto()  # everyone, once each


@dataclass(frozen=True, slots=True)
class Ticket:
    """A request, with whom it is for and where its result belongs."""

    request: Request
    character: int = 0  # 0 for the current character of whoever plays it
    holder: Holder = Holder.PLAYER
    screened: bool = False  # the GM typed its numbers, so the table is not shown them
    call: int = 0  # the call whose card gathers the result
    after: int = 0  # the event whose result this one continues
    above: str = ""  # earlier lines that stay on the card
