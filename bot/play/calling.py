"""The GM's `/call`, and a player's tap on it."""

from bot.cards.parts import some
from bot.model import limits
from bot.model.messages import Page, Tone, in_rows
from bot.model.refusals import Refusal
from bot.model.requests import Check, Notice, Pick, Request, Ticket
from bot.model.text import bold, escape
from bot.play import calls, cast, checks, rolling, sight
from bot.play.turn import Turn


def call(turn: Turn, request: Request, character: str | None = None) -> None:
    turn.as_gm()
    request = _playable(turn, request.checked())
    characters = cast.named_or_party(turn, character)
    if isinstance(request, Notice) and not character:
        characters = [checks.best_of_party(turn, request)]
    if characters[0].npc:
        raise Refusal(f"{bold(characters[0].name)} is an NPC. Use the roll's own command, with `character`.")
    if len(characters) > limits.CALLED:
        raise Refusal(
            f"A call holds {limits.CALLED} characters at most, and the party has {len(characters)}. "
            "Name one, or mark some as away with `/character set away:True`."
        )
    title = "a secret roll" if request.secret else request.title
    calls.open_call(turn, request, characters, f"The GM calls for: {bold(title)}")
    turn.done(f"{escape(request.title)}: asked {some([c.name for c in characters])}.")


def _playable(turn: Turn, request: Request) -> Request:
    """Catch now what would otherwise be refused to every player."""
    if isinstance(request, Check) and request.score is None and not request.characteristic:
        raise checks.no_such_check(request)
    if isinstance(request, Pick):
        shown = sight.on_show(turn)
        if lock := sight.lock_called(shown, request.name or ""):
            return Pick(lock.name, request.tools, request.hindered, lock.id)
        raise sight.not_on_show(request.name or "", shown)
    return request


def answer(turn: Turn, id: int) -> None:
    turn.require_own_channel()
    of = calls.find(turn, id)
    everyone = calls.called(turn, of)
    waiting = [c for c in everyone if not calls.response(turn, id, c.id)]
    tickets = [(c, Ticket(of.request, c.id, screened=True, call=id)) for c in waiting]
    if own := next((ticket for c, ticket in tickets if c.owner == turn.who.user), None):
        rolling.perform(turn, own)
    elif turn.is_gm and tickets:
        buttons = [turn.offer(c.name, ticket) for c, ticket in tickets]
        turn.reply(Page("Roll for whom?", Tone.SECRET, in_rows(buttons)))
    elif turn.is_gm or any(c.owner == turn.who.user for c in everyone):
        raise Refusal("That roll has been made already: its result is on the card.")
    else:
        raise Refusal(
            f"This call is for {some([c.name for c in everyone])}, and not for a character of yours."
        )
