"""What a mechanic is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.dice import Source
from bot.model import limits
from bot.model.messages import Button, Card, Note, Question
from bot.model.records import Character, Waiting
from bot.model.refusals import Refusal, room_for
from bot.model.requests import Holder, Request, Ticket
from bot.model.text import bold, escape, fold
from bot.play import cast
from bot.play.turn import Turn
from bot.rules.sheet import STATS, Score, Sheet


class Lacking(Refusal):
    """The sheet lacks something. Raised before any die is rolled or record changed, and met with a form."""

    def __init__(self, character: Character, questions: Sequence[Question]) -> None:
        wanted = ", ".join(question.label for question in questions)
        super().__init__(f"{bold(character.name)}'s sheet needs: {wanted}.")
        self.character = character
        self.questions = tuple(questions)


class Unclear(Refusal):
    """The request could mean several things. Met with a button for each."""

    def __init__(self, message: str, choices: Sequence[tuple[str, Request]]) -> None:
        super().__init__(message)
        self.choices = choices


def question(key: str, *, required: bool = True, default: str = "") -> Question:
    if key == "profession":
        return Question(key, "Profession", "Thief, Mystic, Knight…", default, required)
    return Question(key, STATS[key].label, "A whole number", default, required)


def missing(sheet: Sheet, keys: Sequence[str], *, required: bool = True) -> list[Question]:
    known = {*sheet.numbers, *(["profession"] if sheet.profession else [])}
    return [question(key, required=required) for key in keys if key not in known]


@dataclass(frozen=True, slots=True)
class Outcome:
    card: Card  # the result; for a hidden roll it goes to the GM instead
    note: Note | None = None  # what the GM alone learns besides
    masked: Card | None = None  # the card without the numbers that were typed, for when the GM typed them
    subject: str = ""
    rulings: tuple[str, ...] = ()  # given once there is a result for the GM to reveal or overrule


@dataclass(frozen=True, slots=True)
class Roller:
    turn: Turn
    character: Character
    ticket: Ticket
    hidden: bool

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def sheet(self) -> Sheet:
        return self.character.sheet

    @property
    def dice(self) -> Source:
        return self.turn.gm_dice if self.hidden else self.turn.dice

    def score(self, characteristic: str, skill: str | None = None) -> Score:
        keys = self.sheet.needs(characteristic, skill)
        if questions := missing(self.sheet, keys):
            if skill and "rank" not in keys and not self.sheet.profession:
                # The profession may bring the skill, and with it Rank; one form should do for both.
                questions += missing(self.sheet, ("profession", "rank"), required=False)
            raise Lacking(self.character, questions)
        return self.sheet.score(keys)

    def sequel(self, request: Request, above: str = "") -> Ticket:
        return replace(self.ticket, request=request, character=self.character.id, after=self.turn.event.id,
                       holder=Holder.PLAYER, above=above)  # fmt: skip

    def offer(self, label: str, request: Request, *, above: str = "", primary: bool = False) -> Button:
        """A button that carries the roll on. If the roll is hidden, it is the GM's, on their note."""
        ticket = self.sequel(request, above)
        if self.hidden:
            ticket = replace(ticket, holder=Holder.GM, call=0, above="")
        return self.turn.offer(label, ticket, primary=primary)

    def wait_for_gm(self, request: Request, about: str) -> Waiting:
        turn = self.turn
        # NPCs' requests are counted apart, or a player could infer them from a refusal.
        peers = {character.id: character.owner for character in cast.rivals(turn, npc=self.character.npc)}
        queue = [waiting for waiting in turn.table.all(Waiting) if waiting.ticket.character in peers]
        theirs = [waiting for waiting in queue if peers[waiting.ticket.character] == self.character.owner]
        asked = [fold(w.about) for w in theirs if w.ticket.character == self.character.id]
        if fold(about) in asked:
            raise Refusal(f"{bold(self.name)} is already waiting for the GM about {escape(about)}.")
        remedy = "The GM can answer them from `/gm panel`."
        room_for("requests waiting for the GM", len(queue), limits.WAITING, remedy)
        room_for("waiting requests for each player", len(theirs), limits.WAITING_EACH, remedy)
        waiting = Waiting(turn.event.id, self.sequel(request), about, turn.event.channel, turn.event.room)
        turn.put(waiting)
        return waiting
