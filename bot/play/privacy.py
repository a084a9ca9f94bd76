"""`/privacy`. Its turns are on a table of the user's own, since their data spans many."""

from dataclasses import replace

from bot.cards.parts import lines
from bot.model.jobs import OwnDataJob
from bot.model.messages import Page, Tone, button
from bot.model.records import ONLY, Campaign, Macro, Person, Recent, Record, Response, Seat
from bot.model.refusals import Refusal
from bot.play import cast, characters
from bot.play.turn import Turn
from bot.store.store import Commit

STORED = lines(
    "**What Tumbler stores**",
    "Your Discord id and display name, your characters and macros, and your rolls with their labels, "
    "time and channel. For a GM, also the campaign, its notes and the id of your DM channel. "
    "It cannot read your messages.",
    "",
    "**Who can see it**",
    "The table sees public rolls. The GMs see sheets and secret rolls, but not those sent `to:me`. "
    "Whoever hosts this bot can read its database.",
    "",
    "**For how long**",
    "Until you delete it below, the GM deletes the campaign, or 30 days after the bot leaves the server.",
)


def explain(turn: Turn) -> None:
    turn.reply(
        Page(STORED, rows=((button("Export my data", "mydata"), button("Delete my data", "askforget")),))
    )


def export(turn: Turn) -> None:
    turn.reply(OwnDataJob(turn.store.path, turn.who.user, turn.who.upload_limit))


def ask_to_forget(turn: Turn) -> None:
    text = (
        "Delete your characters, macros and rolls from every campaign and channel? This cannot be undone. "
        "Messages already posted stay in Discord. A lock's pre-roll stays, without your name or id."
    )
    turn.redraw(Page(text, Tone.BAD, ((button("Delete it for good", "forget"),),)))


async def forget(turn: Turn) -> None:
    store, user = turn.store, turn.who.user
    tables = [id for id in await store.history.tables_of(user) if id != turn.table.id]
    running = []
    for id in tables:
        async with store.hold(id) as table:
            if (campaign := table.get(Campaign, ONLY)) and user in campaign.gms:
                running.append(f"<#{id}>")
    if running:
        raise Refusal(
            f"You are a GM in {', '.join(running[:20])}. "
            "Use `/campaign resign` or `/campaign delete` there first."
        )
    for id in tables:
        async with store.hold(id) as table:
            await _forget_at(Turn(turn.who, table, store, turn.gm_dice, turn.gm_dice, turn.now))
    await store.outbox.remember_dm_channel(user, None)
    turn.redraw(Page("Your data is deleted.", Tone.GOOD))


async def _forget_at(turn: Turn) -> None:
    user, table = turn.who.user, turn.table
    theirs = cast.own(turn, user)
    ids = {character.id for character in theirs}
    # History goes first: if this is cut short, a second try finds the table by what is left.
    await turn.store.erasure.user(table.id, user, ids)
    owned: list[Person | Recent | Seat | Macro] = [
        *table.all(Recent),
        *table.all(Person),
        *table.all(Seat),
        *table.all(Macro),
    ]
    doomed: list[Record] = [record for record in owned if record.owner == user]
    doomed += [record for character in theirs for record in characters.belongings(turn, character)]
    doomed += [response for response in table.all(Response) if response.character in ids]
    turn.drop(*doomed, undoable=False)
    if campaign := table.get(Campaign, ONLY):
        takeover = None if campaign.takeover and campaign.takeover.user == user else campaign.takeover
        turn.keep(
            replace(campaign, takeover=takeover, invited=tuple(u for u in campaign.invited if u != user))
        )
    await turn.store.commit(table, Commit(None, records=turn.changed_records()))
