"""`/campaign`: starting one, its channels and settings, and its end."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot.cards import campaigns as cards
from bot.cards.parts import lines, small, some
from bot.model import limits
from bot.model.jobs import ExportJob
from bot.model.messages import Card, Page, Tone, button
from bot.model.records import ONLY, Campaign
from bot.model.refusals import Refusal, new_name, room_for, within
from bot.model.text import bold
from bot.play import cast, gms
from bot.play.turn import Turn


def start(turn: Turn, name: str) -> None:
    who = turn.who
    if existing := turn.table.get(Campaign, ONLY):
        raise Refusal(f"This channel already has {bold(existing.name)}. Start your campaign in another.")
    turn.require_openness()
    campaign = Campaign(
        new_name("A campaign's name", name), who.guild or 0, (who.user,), (who.home,), founded=who.id
    )
    turn.commit.claimed = who.home
    gms.install(turn, campaign, cards.started(campaign, turn.names(who.user)))


def info(turn: Turn) -> None:
    campaign, party = turn.campaign(), some([c.name for c in cast.party(turn)], 20)
    usurper = turn.names(takeover.user) if (takeover := gms.pending_takeover(turn)) else ""
    turn.reply(cards.info(campaign, turn.day, turn.names(*campaign.gms), party, usurper))


def link(turn: Turn) -> None:
    """Add the channel that this was typed in to the turn's campaign, which is another channel's."""
    here = turn.who.home
    if turn.table.get(Campaign, ONLY) is None:
        raise Refusal("That channel has no campaign. Type this in the new channel, and name the campaign's.")
    campaign = turn.as_gm()
    if turn.store.has_campaign(here):
        raise Refusal("This channel already has a campaign. Type this in the channel that you want to add.")
    if turn.who.hushed:
        raise Refusal("This adds the whole channel, so type it there and not in a private thread.")
    room_for("channels", len(campaign.channels), limits.CHANNELS, "Free one with `/campaign unlink`.")
    turn.keep(replace(campaign, channels=(*campaign.channels, here)))
    turn.commit.claimed = here
    text = f"This channel is now part of {bold(campaign.name)}, run by {turn.names(*campaign.gms)}."
    turn.announce(Card(lines(text, small("Any sheets and macros of its own are set aside while it is."))))


def unlink(turn: Turn) -> None:
    campaign, here = turn.as_gm(), turn.who.home
    if here == turn.table.id:
        raise Refusal("This is the campaign's first channel, which stays with it. Type this in a linked one.")
    turn.keep(replace(campaign, channels=tuple(channel for channel in campaign.channels if channel != here)))
    turn.commit.released = here
    turn.announce(Card(f"This channel is no longer part of {bold(campaign.name)}."))


def settings(turn: Turn, changes: Mapping[str, Any]) -> None:
    campaign = turn.as_gm()
    within("The Attribute Test's die", changes.get("test_die"), 2, 100)
    within("The Attribute Test's target", changes.get("test_target"), 1, 200)
    options = replace(campaign.options, **changes)
    if options != campaign.options:
        turn.keep(replace(campaign, options=options))
        turn.post_for_all(cards.changed(campaign.options, options))
    turn.reply(Page(cards.options(options), Tone.SECRET))


def export(turn: Turn, secrets: bool | None) -> None:
    if secrets:
        turn.as_gm()
    turn.campaign()
    reader, rooms = turn.who.user, turn.rooms
    if turn.is_gm and secrets is False:  # to pass on: nobody's private rolls, and only what all could see
        reader, rooms = 0, turn.rooms_from(turn.table.id)
    with_secrets = turn.is_gm and secrets is not False
    turn.reply(ExportJob(turn.store.path, turn.table.id, reader, rooms, with_secrets, turn.who.upload_limit))


def ask_to_delete(turn: Turn) -> None:
    campaign = turn.as_gm()
    text = (
        f"Delete {bold(campaign.name)} with all its characters, locks, notes and history? "
        "This cannot be undone. `/campaign export` saves a copy."
    )
    turn.reply(Page(text, Tone.BAD, ((button("Delete it for good", "delete", campaign.founded),),)))


async def delete(turn: Turn, founded: int) -> None:
    campaign = turn.as_gm()
    if campaign.founded != founded:
        raise Refusal("That button was for an earlier campaign. Use `/campaign delete` again.")
    await turn.store.erase(turn.table)
    turn.post(Card(f"The campaign here has been deleted by its GM, {turn.names(turn.who.user)}."))
    turn.redraw(Page(f"{bold(campaign.name)} is deleted."))
