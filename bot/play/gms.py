"""Who sits behind the screen. Every change is announced, and nobody becomes a GM but by their own act."""

from dataclasses import replace

from bot.cards import campaigns as cards
from bot.model import limits
from bot.model.messages import Card, Note, Page, Tone, button
from bot.model.records import Campaign, Person, Takeover
from bot.model.refusals import Refusal, room_for
from bot.model.text import bold
from bot.play.turn import Manner, Turn

DAY = 24 * 60 * 60
TAKEOVER_WAIT = 7 * DAY
TAKEOVER_LAPSE = 30 * DAY


def install(turn: Turn, campaign: Campaign, card: Card) -> None:
    """Make the turn's user a GM, as `campaign` already says."""
    turn.keep(campaign)
    turn.tell(cards.test_dm(campaign, turn.names(turn.who.user)), only=turn.who.user)
    # Anyone can take any display name, so the mention shows who it really is.
    turn.announce(replace(card, pings=(turn.who.user,)))
    turn.answer = replace(turn.answer, welcome=True)


def _without(turn: Turn, campaign: Campaign, leaving: tuple[int, ...]) -> Campaign:
    turn.commit.dismissed = leaving
    return replace(
        campaign,
        gms=tuple(gm for gm in campaign.gms if gm not in leaving),
        quiet=tuple(gm for gm in campaign.quiet if gm not in leaving),
        invited=(),  # an invitation must not outlast the GM who may have made it
    )


def invite(turn: Turn, person: Person, is_bot: bool) -> None:
    campaign, user, name = turn.as_gm(), person.owner, bold(person.name)
    turn.require_openness()
    if is_bot or user in campaign.gms:
        raise Refusal(f"{name} is {'a bot' if is_bot else 'a GM already'}. Choose somebody else.")
    invited = tuple(other for other in campaign.invited if other != user)
    room_for(
        "GMs, invited ones included", len(campaign.gms + invited), limits.GMS, "See `/campaign cogm remove:`."
    )
    turn.keep(replace(campaign, invited=(*invited, user)))
    turn.keep(person)
    turn.post(cards.invitation(campaign, user, name))
    turn.reply(Page(f"Invited. {name} sees no secret until they accept.", Tone.SECRET))


def answer_invitation(turn: Turn, user: int, accept: int) -> None:
    campaign = turn.campaign()
    if turn.who.user != user:
        raise Refusal(f"That invitation is for {turn.names(user)}, who must answer it personally.")
    if user not in campaign.invited:
        raise Refusal("That invitation has been answered or withdrawn.")
    campaign = replace(campaign, invited=tuple(other for other in campaign.invited if other != user))
    if accept:
        # A new message, since an edit to an old one would announce nothing.
        card = Card(f"{turn.names(user)} is now a co-GM of {bold(campaign.name)}.", Tone.GOOD)
        install(turn, replace(campaign, gms=(*campaign.gms, user)), card)
    else:
        turn.keep(campaign)
        turn.announce(Card(f"{turn.names(user)} declined to be a co-GM."), Manner.IN_PLACE)


def remove(turn: Turn, user: int) -> None:
    campaign = turn.as_gm()
    if user in campaign.invited:
        turn.keep(replace(campaign, invited=tuple(other for other in campaign.invited if other != user)))
        turn.done(f"The invitation to {turn.names(user)} is withdrawn.")
    elif user not in campaign.gms or user == turn.who.user:
        raise Refusal("That is not a co-GM of yours. To step down yourself, use `/campaign resign`.")
    elif turn.who.user != campaign.gms[0]:
        raise Refusal(f"Only the longest-serving GM, {turn.names(campaign.gms[0])}, can remove another.")
    else:
        _step_down(turn, campaign, user)


def resign(turn: Turn, confirmed: int = 0) -> None:
    campaign = turn.as_gm()
    if len(campaign.gms) == 1 and not confirmed:
        text = (
            "You are the only GM. Without one, secret rolls stop, and any server manager can take your seat "
            "and read your notes. To choose your successor, use `/campaign cogm` first."
        )
        turn.reply(Page(text, Tone.BAD, ((button("Resign anyway", "resign", 1),),)))
    else:
        _step_down(turn, campaign, turn.who.user)


def _step_down(turn: Turn, campaign: Campaign, user: int) -> None:
    turn.require_openness()
    campaign = _without(turn, campaign, (user,))
    turn.keep(campaign)
    rest = (
        f"It is run by {turn.names(*campaign.gms)}."
        if campaign.gms
        else "It has no GM: see `/campaign takeover`."
    )
    turn.announce(Card(f"{turn.names(user)} is no longer a GM of {bold(campaign.name)}. {rest}"))


def pending_takeover(turn: Turn) -> Takeover | None:
    takeover = turn.campaign().takeover
    return takeover if takeover and turn.now < takeover.asked + TAKEOVER_LAPSE else None


def takeover_question(turn: Turn, takeover: Takeover) -> Note:
    return cards.takeover_question(takeover, turn.names(takeover.user), takeover.asked + TAKEOVER_WAIT)


def take_over(turn: Turn, manages_server: bool) -> None:
    campaign, user = turn.campaign(), turn.who.user
    if turn.is_gm:
        raise Refusal("You are a GM here already.")
    if not manages_server:
        raise Refusal(
            "Taking over needs the Manage Server permission. A GM can invite you with `/campaign cogm`."
        )
    turn.require_openness()
    pending = pending_takeover(turn)
    if not campaign.gms or (pending and pending.user == user and turn.now >= pending.asked + TAKEOVER_WAIT):
        taken = replace(_without(turn, campaign, campaign.gms), gms=(user,), takeover=None)
        install(
            turn,
            taken,
            Card(f"{turn.names(user)} has taken over as the GM of {bold(campaign.name)}.", Tone.GOOD),
        )
    elif pending:
        raise Refusal(
            f"{turn.names(pending.user)} has asked already, and can finish with `/campaign takeover` "
            f"from <t:{int(pending.asked + TAKEOVER_WAIT)}:f>."
        )
    else:
        takeover = Takeover(turn.who.id, user, turn.now)
        turn.keep(replace(campaign, takeover=takeover))
        turn.announce(cards.takeover_asked(campaign, takeover, turn.names(user), turn.now + TAKEOVER_WAIT))
        turn.tell(takeover_question(turn, takeover))


async def veto(turn: Turn, id: int) -> None:
    campaign = turn.as_gm()
    if campaign.takeover is None or campaign.takeover.id != id:
        raise Refusal("That takeover is no longer pending.")
    asked = await turn.store.history.event(turn.table.id, id)
    turn.move_to(asked.channel if asked else turn.table.id, turn.table.id)
    turn.keep(replace(campaign, takeover=None))
    turn.post(
        Card(f"{turn.names(turn.who.user)} has vetoed {turn.names(campaign.takeover.user)}'s takeover.")
    )
    turn.reply(Page("Vetoed. You remain the GM.", Tone.GOOD))


def set_quiet(turn: Turn, quiet: bool) -> None:
    campaign, user = turn.as_gm(), turn.who.user
    others = tuple(gm for gm in campaign.quiet if gm != user)
    turn.keep(replace(campaign, quiet=others + (user,) * quiet))
    text = "You will be sent only notes that need an answer." if quiet else "You will be sent every note."
    turn.reply(Page(f"{text} `/gm inbox` has them all.", Tone.SECRET))
