"""Who sits behind the screen. Every change is announced, and nobody becomes a GM but by their own act."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from bot.engine import notes, places
from bot.engine.records import Campaign, Person, Seat, Takeover
from bot.engine.turn import Turn
from bot.features.campaigns import cards
from bot.features.campaigns.buttons import AnswerInvitation, Resign, Veto, WithdrawInvitation
from bot.features.campaigns.records import Invitation
from bot.model import limits
from bot.model.messages import Card, Note
from bot.model.refusals import Refusal, room_for
from bot.model.text import bold

DAY = 24 * 60 * 60
TAKEOVER_WAIT = 7 * DAY
TAKEOVER_LAPSE = 30 * DAY


def save(turn: Turn, campaign: Campaign) -> None:
    """Undo never changes who is a GM, nor the channels or settings."""
    turn.changes.save(campaign, undoable=False)


def install(turn: Turn, campaign: Campaign, card: Card) -> None:
    """Make the turn's user a GM, as `campaign` already says."""
    output, user = turn.output, turn.who.user
    save(turn, campaign)
    # Anyone can take any display name, so the mention shows who it really is.
    output.announce(replace(card, pings=(user,)))
    output.tell(cards.test_dm(campaign, turn.names(user)), only=user)
    output.answer = replace(output.answer, welcome=True)


def _without(campaign: Campaign, leaving: tuple[int, ...]) -> Campaign:
    return replace(
        campaign,
        gms=tuple(gm for gm in campaign.gms if gm not in leaving),
        quiet=tuple(gm for gm in campaign.quiet if gm not in leaving),
        invited=(),  # an invitation must not outlast the GM who may have made it
    )


def _uninvited(campaign: Campaign, user: int) -> Campaign:
    return replace(campaign, invited=tuple(other for other in campaign.invited if other != user))


def invite(turn: Turn, user: int, name: str, is_bot: bool) -> None:
    campaign = _uninvited(turn.require_gm(), user)
    places.require_openness(turn)
    if is_bot or user in campaign.gms:
        raise Refusal(f"{bold(name)} is {'a bot' if is_bot else 'a GM already'}. Choose somebody else.")
    taken = len(campaign.gms + campaign.invited)
    room_for("GMs, invited ones included", taken, limits.GMS, "See `/campaign cogm remove:`.")
    save(turn, replace(campaign, invited=(*campaign.invited, user)))
    turn.changes.save(replace(turn.game.get(Person, user) or Person(user, name), name=name), undoable=False)
    if earlier := turn.game.get(Invitation, user):
        turn.output.edit(earlier.event, earlier.channel, cards.INVITATION_WITHDRAWN)
    event = turn.output.post(cards.invitation(campaign, user, name))
    turn.changes.save(Invitation(user, event.id, event.channel), undoable=False)
    turn.output.tell(note := cards.invited(user, name))
    turn.output.reply(notes.page(note))


def answer_invitation(turn: Turn, tap: AnswerInvitation) -> None:
    campaign, user = turn.game.require_campaign(), tap.user
    if user not in campaign.invited:
        raise Refusal("That invitation has been answered or withdrawn.")
    campaign = _uninvited(campaign, user)
    if tap.accept:
        if seat := turn.game.get(Seat, user):  # their character stays in the party
            turn.changes.save(replace(seat, chosen=True), undoable=False)
        # A new message, since an edit to an old one would announce nothing.
        install(
            turn, replace(campaign, gms=(*campaign.gms, user)), cards.now_co_gm(campaign, turn.names(user))
        )
    else:
        save(turn, campaign)
        turn.changes.set(Invitation, str(user), None, undoable=False)
        turn.output.announce(cards.declined(turn.names(user)), in_place=True)


def withdraw_invitation(turn: Turn, tap: WithdrawInvitation) -> None:
    if not tap.is_open(turn.game):
        raise Refusal("That invitation has been answered or withdrawn.")
    save(turn, _uninvited(turn.game.require_campaign(), tap.user))
    turn.output.confirm(cards.invitation_withdrawn(turn.names(tap.user)))


def close_invitations(turn: Turn) -> None:
    for invitation in turn.game.all(Invitation):
        if not WithdrawInvitation(invitation.user).is_open(turn.game):
            turn.changes.delete(invitation, undoable=False)
            card = (
                cards.INVITATION_ACCEPTED if invitation.user in turn.game.gms else cards.INVITATION_WITHDRAWN
            )
            turn.output.edit(invitation.event, invitation.channel, card)


def remove(turn: Turn, user: int) -> None:
    campaign = turn.require_gm()
    if user in campaign.invited:
        withdraw_invitation(turn, WithdrawInvitation(user))
    elif user not in campaign.gms or user == turn.who.user:
        raise Refusal("That is not a co-GM of yours. To step down yourself, use `/campaign resign`.")
    elif turn.who.user != campaign.gms[0]:
        raise Refusal(f"Only the longest-serving GM, {turn.names(campaign.gms[0])}, can remove another.")
    else:
        _step_down(turn, campaign, user)


def resign(turn: Turn, tap: Resign) -> None:
    campaign = turn.game.require_campaign()
    if len(campaign.gms) == 1 and not tap.confirmed:
        turn.output.reply(cards.CONFIRM_RESIGNATION)
    else:
        _step_down(turn, campaign, turn.who.user)


def _step_down(turn: Turn, campaign: Campaign, user: int) -> None:
    places.require_openness(turn)
    save(turn, campaign := _without(campaign, (user,)))
    turn.output.announce(cards.stepped_down(campaign, turn.names(user), turn.names(*campaign.gms)))


def pending_takeover(turn: Turn) -> Takeover | None:
    takeover = turn.game.campaign and turn.game.campaign.takeover
    return takeover if takeover and turn.now < takeover.asked + TAKEOVER_LAPSE else None


def _takeover_question(turn: Turn, takeover: Takeover) -> Note:
    return cards.takeover_question(takeover, turn.names(takeover.user), takeover.asked + TAKEOVER_WAIT)


def questions(turn: Turn) -> Iterator[Callable[[], Note]]:
    if takeover := pending_takeover(turn):
        yield partial(_takeover_question, turn, takeover)


def take_over(turn: Turn, manages_server: bool) -> None:
    campaign, user = turn.game.require_campaign(), turn.who.user
    if turn.is_gm:
        raise Refusal("You are a GM here already.")
    if not manages_server:
        raise Refusal(
            "Taking over needs the Manage Server permission. A GM can invite you with `/campaign cogm`."
        )
    places.require_openness(turn)
    pending = pending_takeover(turn)
    if not campaign.gms or (pending and pending.user == user and turn.now >= pending.asked + TAKEOVER_WAIT):
        taken = replace(_without(campaign, campaign.gms), gms=(user,), takeover=None)
        install(turn, taken, cards.taken_over(campaign, turn.names(user)))
    elif pending:
        raise Refusal(
            f"{turn.names(pending.user)} has asked already, and can finish with `/campaign takeover` "
            f"from <t:{int(pending.asked + TAKEOVER_WAIT)}:f>."
        )
    else:
        takeover = Takeover(turn.output.event.id, user, turn.now)
        save(turn, replace(campaign, takeover=takeover))
        turn.output.announce(
            cards.takeover_asked(campaign, takeover, turn.names(user), turn.now + TAKEOVER_WAIT)
        )
        turn.output.tell(_takeover_question(turn, takeover))


async def veto(turn: Turn, tap: Veto) -> None:
    campaign = turn.game.require_campaign()
    if not (campaign.takeover and tap.is_open(turn.game)):
        raise Refusal("That takeover is no longer pending.")
    asked = await turn.store.history.event(turn.game.id, tap.takeover)
    turn.output.move_to(*((asked.channel, asked.room) if asked else (turn.game.id, turn.game.id)))
    save(turn, replace(campaign, takeover=None))
    turn.output.post(cards.vetoed(turn.names(turn.who.user), turn.names(campaign.takeover.user)))
    turn.output.reply(cards.STILL_GM)


def set_quiet(turn: Turn, quiet: bool) -> None:
    campaign, user = turn.require_gm(), turn.who.user
    save(turn, replace(campaign, quiet=tuple(gm for gm in campaign.quiet if gm != user) + (user,) * quiet))
    turn.output.confirm(cards.quiet(quiet))


def forget(turn: Turn, user: int) -> None:
    if campaign := turn.game.campaign:
        if user in campaign.gms:
            campaign = _without(campaign, (user,))
            turn.output.post(cards.stepped_down(campaign, "Somebody", turn.names(*campaign.gms)))
        takeover = None if campaign.takeover and campaign.takeover.user == user else campaign.takeover
        save(turn, replace(_uninvited(campaign, user), takeover=takeover))
