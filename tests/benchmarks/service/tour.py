"""Scenes that between them use every command, button, form and suggestion."""

from bot.features.registry import FEATURES
from tests.benchmarks.service.stopwatch import offers
from tests.hosting.standin.model import Place

ROLLS = {
    "check": {"what": "Reflexes", "difficulty": 18},
    "ability": {"name": "Silence"},
    "sense": {"kind": "danger"},
    "notice": {},
    "sneak": {"perception": 10},
    "disguise": {"perception": 10},
    "pilfer": {"perception": 10},
    "fall": {"metres": 5},
    "poison": {"potency": "weak"},
}
SHEET = {
    "strength": 12, "reflexes": 12, "intelligence": 12, "psychic_talent": 12, "looks": 12, "stealth": 14,
    "perception": 6, "hp": 90, "picklock": 1, "skills": "Supernatural Senses",
}  # fmt: skip


async def sheets(use, gm, player, name):
    await use.slash(player, "character new", name=name, profession="Thief", rank=1)
    await use.slash(player, "character set", **SHEET)
    asked = await use.slash(player, "ability", name="Silence")
    await use.fill_in(player, asked, ability=25)
    await use.slash(player, "character ability", name="Listen", value=1)
    await use.slash(gm, "gm xp", amount=1000)
    await use.slash(player, "learn", name="Silence", percent=26)
    await use.slash(player, "character show")
    await use.slash(player, "character new", name=f"{name} the Spare")
    await use.slash(player, "character use", name=name)
    listing = await use.slash(gm, "character list")
    await use.tap(gm, listing.message, "characters", 1)
    asked = await use.slash(player, "character delete", name=f"{name} the Spare")
    await use.press(player, asked.message, "delchar")


async def rolls(use, gm, player, name):
    rolled = await use.slash(player, "roll", dice="4d6kh3+2")
    await use.press(player, rolled.message, "go")
    await use.slash(gm, "gm undo")
    recent = await use.press(gm, (await use.slash(gm, "gm panel")).message, "pickundo")
    await use.press(gm, recent.message, "undo")
    for command, options in ROLLS.items():
        await use.slash(player, command, **options)
        await use.slash(gm, f"call {command}", character=name, **options)
    await use.press(player, use.card(), "answer")

    await use.slash(gm, "poison", potency="strong", secret=True, character=name)
    await use.press(gm, use.note(), "go")
    await use.press(gm, use.note(), "wound")


async def rulings(use, gm, player, name):
    failed = await use.slash(player, "ability", name="Listen")
    while not offers(use.note(), "fallback"):
        failed = await use.slash(player, "ability", name="Listen")
    note = use.note()
    for ask, confirm in (("reveal", "revealed"), ("overrule", "ruled"), ("fallback", "fellback")):
        await use.press(gm, (await use.press(gm, note, ask)).message, confirm)
    await use.tap(gm, note, "note", 0, failed.id)

    await use.slash(gm, "campaign settings", hold=True)
    await use.slash(player, "ability", name="Silence")
    await use.press(gm, use.note(), "hold")
    await use.slash(gm, "campaign settings", hold=False)


async def locks(use, gm, player, name):
    lock = f"{name}'s gate"
    added = await use.slash(gm, "lock add", name=lock, difficulty=30)
    await use.press(gm, added.message, "showlock")
    await use.press(gm, added.message, "switch")
    await use.slash(gm, "lock edit", name=lock, dark=False)
    await use.slash(gm, "call picklock", lock=lock, character=name)
    while not offers(use.note(), "lift"):  # until the Thief is told that it is beyond them
        await use.slash(gm, "lock reset", name=lock)
        attempt = await use.slash(player, "picklock", lock=lock)
        while attempt.message.controls:
            await use.press(player, attempt.message, "go", 1)
    told = use.note()
    await use.slash(player, "character set", rank=2)
    claim = use.note()
    await use.press(gm, told, "lift")
    await use.press(gm, claim, "rank")
    await use.tap(gm, added.message, "relock", added.id)
    listing = await use.slash(gm, "lock list")
    await use.tap(gm, listing.message, "locks", 1)
    await use.press(gm, listing.message, "lock")


async def unprepared_locks(use, gm, player, name):
    async def question(lock):
        asked = await use.slash(player, "picklock", lock=lock)
        assert not asked.message.private, asked.message.text
        return use.note()

    await use.press(gm, await question("portcullis"), "nolock")
    await use.press(gm, await question("hatch"), "newlock")
    await use.fill_in(gm, await use.press(gm, await question("jewel box"), "askdf"), df=25)
    await use.press(gm, (await use.press(gm, await question("vault"), "whichlock")).message, "uselock")
    for lock in ("hatch", "jewel box"):
        await use.slash(gm, "lock remove", name=lock)


async def screen(use, gm, player, name):
    await use.slash(gm, "gm circumstance", multiplier=3, ability="Silence", note="rain")
    panel = (await use.slash(gm, "gm panel")).message
    for verb in ("times", "flick", "days", "scene", "panel"):
        await use.press(gm, panel, verb)
    for verb in ("waiting", "circumstances"):
        await use.tap(gm, panel, verb, 0)
    await use.slash(gm, "gm scene")
    await use.slash(gm, "gm time", days=1)
    await use.slash(gm, "gm quiet", on=False)
    await use.slash(gm, "campaign info")


async def pages(use, gm, player, name):
    for user, command, verb in ((player, "log", "log"), (gm, "gm log", "gmlog"), (gm, "gm inbox", "inbox")):
        await use.press(user, (await use.slash(user, command)).message, verb)
    await use.press(player, (await use.slash(player, "help")).message, "help")
    await use.slash(player, "macro save", name="sword", dice="d20+5")
    annex = Place(use.table.guild, use.newcomer())
    await use.slash(player, "macro copy", place=annex)
    await use.table.slash(player, "macro save", name="axe", dice="d20+6", place=annex)
    await use.press(player, (await use.slash(player, "macro list")).message, "copymacros")
    await use.tap(player, (await use.slash(player, "macro list")).message, "macros", 0)


async def suggestions(use, gm, player, name):
    for command, options in use.host.discord.rest.commands.items():
        user = gm if command.partition(" ")[0] in ("gm", "call", "lock") else player
        for option in (key for key, declared in options.items() if declared.get("autocomplete")):
            await use.suggest(user, command, option, **({"name": "Silence"} if option == "percent" else {}))
    await use.slash(player, "macro delete", name="sword")


async def reports(use, gm, player, name):
    await use.slash(player, "odds", dice="4d6kh3")
    await use.slash(player, "stats")
    await use.slash(gm, "campaign export")
    privacy = (await use.slash(player, "privacy")).message
    await use.press(player, privacy, "mydata")
    await use.press(player, privacy, "askforget")
    await use.press(player, privacy, "forget")


async def seats(use, gm, player, name):
    annex, co_gm = Place(use.table.guild, use.newcomer()), use.newcomer()
    await use.slash(gm, "campaign link", channel=use.table.channel, place=annex)
    await use.slash(gm, "campaign unlink", place=annex)
    await use.slash(co_gm, "campaign takeover")
    await use.press(gm, use.note(), "veto")
    await use.press(gm, (await use.slash(gm, "campaign cogm", user=co_gm)).message, "uninvite")
    await use.slash(gm, "campaign cogm", user=co_gm)
    await use.press(co_gm, use.card(), "cogm")
    await use.slash(co_gm, "campaign resign")


SCENES = (sheets, rolls, rulings, locks, unprepared_locks, screen, pages, suggestions, reports, seats)


async def begin(use):
    await use.slash(use.table.gm, "campaign start", name="The Sunken Keep")


async def play(use):
    """Every scene, with a new player. It can be played again in the same campaign."""
    player = use.newcomer()
    for scene in SCENES:
        await scene(use, use.table.gm, player, f"Tamlin {player % 10_000}")


async def end(use):
    gm = use.table.gm
    await use.press(gm, (await use.slash(gm, "campaign resign")).message, "resign")
    await use.table.slash(gm, "campaign takeover")
    await use.host.settled()
    await use.press(gm, (await use.slash(gm, "campaign delete")).message, "delete")


def unvisited(use):
    """Whatever the bot has that the tour has not used."""
    commands = use.host.discord.rest.commands
    everything = {f"/{command}" for command in commands} | {f"tap {verb}" for verb in FEATURES.handlers}
    for command, options in commands.items():
        everything |= {f"suggest /{command} {key}" for key, o in options.items() if o.get("autocomplete")}
    return sorted(everything - set(use.steps))
