"""Campaigns and their GMs."""

from bot.cards.parts import lines, small
from bot.model.messages import Card, Note, Page, Tone, Urgency, button
from bot.model.records import Campaign, Options, Takeover
from bot.model.text import bold, count

WHO_SEES_WHAT = (
    "Players see their own dice and each verdict. They never see a lock's DF or pre-roll, "
    "a circumstance, the d100 or a blind result."
)
NEXT_STEPS = lines(
    "**Next steps**",
    "`/lock add` prepares a lock for `/picklock`.",
    "`/gm circumstance` secretly helps `/ability`.",
    "`/gm panel` puts your controls in one place.",
    "`/gm inbox` keeps every secret note.",
)


def started(campaign: Campaign, gm: str) -> Card:
    text = f"{bold(campaign.name)} begins, with {gm} as its GM."
    return Card(lines(text, "Players need no set-up: just roll, or see `/help`."), Tone.GOOD)


def test_dm(campaign: Campaign, gm: str) -> Note:
    text = f"{gm}, you are a GM of {bold(campaign.name)}. Its secret notes will reach you here."
    return Note(text, urgency=Urgency.ASK)


def welcome(missing: list[str], *, reached: bool) -> Page:
    dm = "✅ A test DM has reached you." if reached else f"⚠️ The test DM has not reached you. {OPEN_DMS}"
    permissions = (
        f"⚠️ Tumbler lacks **{', '.join(missing)}** here, so it cannot post locks, calls or rulings. "
        "Ask an admin to allow that."
    )
    text = "\n\n".join([lines(dm, permissions if missing else ""), NEXT_STEPS, WHO_SEES_WHAT])
    return Page(text, Tone.GOOD if reached and not missing else Tone.PENDING)


OPEN_DMS = "Allow direct messages in this server's Privacy Settings. Until then, `/gm inbox` has every note."


def undelivered(by_channel: dict[int, int]) -> Page:
    where = ", ".join(f"{count(number, 'note')} from <#{channel}>" for channel, number in by_channel.items())
    return Page(f"⚠️ Not yet delivered by DM: {where}. {OPEN_DMS}", Tone.PENDING)


def options(of: Options) -> str:
    def switch(label: str, on: bool, effect: str) -> str:
        return f"{label}: **on**. {effect}" if on else f"{label}: **off**"

    return lines(
        switch(
            "Show the percentile die", of.show_percentile, "A success on a low die gives away a hidden bonus."
        ),
        switch("Open blind rolls", of.open_blind, "Players see how their stealth, senses and noticing went."),
        switch("Hold mode", of.hold, "Each percentile roll waits for the GM."),
        switch("Focus", of.allow_focus, "The whole pool buys +1 on an Attribute Test."),
        f"Attribute Test: **d{of.test_die}**, needing **{of.test_target}**",
    )


def changed(before: Options, after: Options) -> Card:
    pairs = zip(options(before).splitlines(), options(after).splitlines(), strict=True)
    return Card(lines("The GM has changed the table's settings.", *(new for old, new in pairs if old != new)))


def info(campaign: Campaign, day: int, gms: str, party: str, usurper: str) -> Page:
    text = lines(
        f"{bold(campaign.name)} · day {day}",
        f"GM: {gms or 'none. A server manager can use `/campaign takeover`'}",
        f"Channels: {', '.join(f'<#{channel}>' for channel in campaign.channels)}",
        f"Party: {party or 'nobody yet'}",
        usurper and f"{usurper} has asked to take over.",
    )
    return Page(f"{text}\n\n{options(campaign.options)}")


def invitation(campaign: Campaign, user: int, name: str) -> Card:
    text = lines(
        f"{name}, you are invited to be a co-GM of {bold(campaign.name)}.",
        small("You would see all its secrets, past ones too, and get them by DM."),
    )
    buttons = (button("Accept", "cogm", user, 1, primary=True), button("Decline", "cogm", user, 0))
    return Card(text, Tone.PENDING, (buttons,), (user,))


def takeover_asked(campaign: Campaign, takeover: Takeover, name: str, ripe: float) -> Card:
    return Card(
        f"{name} has asked to take over {bold(campaign.name)}. "
        f"Unless a GM vetoes it, they can do so from <t:{int(ripe)}:f>.",
        Tone.PENDING,
        pings=(*campaign.gms, takeover.user),
    )


def takeover_question(takeover: Takeover, name: str, ripe: float) -> Note:
    text = (
        f"{name} has asked to replace you as GM, and would see every secret. "
        f"They can do so from <t:{int(ripe)}:f> unless you veto it."
    )
    return Note(text, (button("Veto", "veto", takeover.id, primary=True),), Urgency.ASK)
