"""From a command or a tapped ticket to its result, by way of any question that has to come first."""

from abc import abstractmethod
from collections.abc import Awaitable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import lookup, places, taps
from bot.engine.buttons import PlayTicket, SubmitForm, offer
from bot.engine.records import SOMEONE, Character
from bot.engine.rolls import path
from bot.engine.rolls.mechanic import Lacking, RollRequest, Unclear
from bot.engine.turn import Turn
from bot.model.events import Event, Post, Topic
from bot.model.messages import Form, Page, Tone, in_rows
from bot.model.refusals import Refusal
from bot.model.requests import Holder, Request, Ticket
from bot.model.text import bold, clip

CHOICES = 11  # of the party, and of NPCs: one message holds 25 buttons
FORM_QUESTIONS = 5


class Command(Request, Struct, frozen=True):
    """A request that is not a roll."""

    @abstractmethod
    def run(self, turn: Turn, ticket: Ticket) -> Awaitable[None] | None: ...


class GmCommand(Command, frozen=True):
    """One that is refused to anyone else, before any name in it is looked up."""


async def submit(turn: Turn, request: Request, character: str | None = None) -> None:
    """A slash command's request, with its `character` option."""
    if isinstance(request, GmCommand):
        turn.require_gm()
    if character and isinstance(request, RollRequest) and request.for_party:
        raise Refusal("With `group`, the party's best rolls. Give `group` or `character`, not both.")
    ticket = Ticket(request.checked())
    if not character:
        await perform(turn, ticket)
    elif len(found := lookup.matching(turn, character)) == 1:
        await perform(turn, _for(turn, ticket, found[0]))
    else:
        choices = [(lookup.full_label(c), _for(turn, ticket, c)) for c in found]
        ask(turn, f"A player's character and an NPC are both called {bold(found[0].name)}. Which?", choices)


def _for(turn: Turn, ticket: Ticket, character: Character) -> Ticket:
    return replace(ticket, character=character.id, gm_typed=character.owner != turn.who.user)


async def play_ticket(turn: Turn, tap: PlayTicket) -> None:
    places.require_own_channel(turn)
    source = await taps.recall(turn, tap.event)
    ticket = source.tickets[tap.index]
    if ticket.holder is Holder.GM:
        turn.require_gm()
    elif ticket.holder is Holder.AUTHOR and source.user != turn.who.user:
        raise Refusal("That is somebody else's roll. Use the slash command for one of your own.")
    lookup.named_in(turn, ticket)
    if ticket.holder is not Holder.EACH and not ticket.call:  # a call keeps its own account of who has rolled
        await taps.spend(
            turn, source, tap, "That tap has been played already. To go again, use the slash command."
        )
    await perform(turn, ticket, source)


async def perform(turn: Turn, ticket: Ticket, source: Event | None = None) -> None:
    """Play a ticket, or ask for what stands in its way. `source` is the event whose button was tapped."""
    request = ticket.request
    if isinstance(request, GmCommand):
        turn.require_gm()
    try:
        with turn.attempt():
            if isinstance(request, RollRequest):
                path.play(turn, ticket, source)
            elif isinstance(request, Command) and (unfinished := request.run(turn, ticket)):
                await unfinished
    except lookup.WhoseAction:
        _ask_whose(turn, ticket)
    except Unclear as unclear:
        ask(turn, str(unclear), [(label, replace(ticket, request=meant)) for label, meant in unclear.choices])
    except Lacking as lacking:
        _open_form(turn, ticket, lacking)


def begin_prompt(turn: Turn) -> None:
    """The turn will only ask a question. One that is dismissed must not cost the button that led to it."""
    output = turn.output
    output.event.topic, output.event.source, output.event.spends = Topic.PROMPT, 0, ""
    output.letters = [letter for letter in output.letters if letter.post is not Post.NOTE_EDIT]


def ask(turn: Turn, text: str, choices: Sequence[tuple[str, Ticket]]) -> None:
    """A private question with a button for each answer. Nothing is posted or made until one is tapped."""
    begin_prompt(turn)
    buttons = [offer(turn, label, replace(ticket, holder=Holder.AUTHOR)) for label, ticket in choices]
    turn.output.reply(Page(text, Tone.PENDING, in_rows(buttons)))


def _ask_whose(turn: Turn, ticket: Ticket) -> None:
    party, npcs = turn.game.party(), sorted(turn.game.peers(npc=True), key=lambda c: -c.id)
    choices = [(c.label, _for(turn, ticket, c)) for c in (*party[:CHOICES], *npcs[:CHOICES])]
    is_roll, for_nobody = isinstance(ticket.request, RollRequest), _for(turn, ticket, SOMEONE)
    if is_roll and not path.obstacle(turn, for_nobody):
        choices.append(("Nobody: roll in secret", for_nobody))
    choices.append(("Myself, as a player" if is_roll else "Myself", replace(ticket, own=True)))
    others = " For somebody else, add `character`." * (max(len(party), len(npcs)) > CHOICES)
    ask(turn, f"Whom is this for? Nothing has been posted or changed.{others}", choices)


def _open_form(turn: Turn, ticket: Ticket, lacking: Lacking) -> None:
    begin_prompt(turn)
    stored = turn.game.get(Character, lacking.character.id)
    ticket = replace(ticket, character=stored.id if stored else 0, holder=Holder.AUTHOR)
    fill_in = offer(turn, "Fill in", ticket, primary=True)
    if turn.who.answers:  # Discord lets no form follow another
        turn.output.reply(Page(str(lacking), Tone.PENDING, ((fill_in,),)))
        return
    questions = (question.holding(ticket.answers) for question in lacking.questions[:FORM_QUESTIONS])
    title = clip(lacking.character.name, 30) + ": for this roll"
    turn.output.reply(Form(title, SubmitForm(turn.output.event.id).text, tuple(questions)))
