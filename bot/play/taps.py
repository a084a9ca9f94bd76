"""What each button, menu and form does. Its custom id, `table:verb:number…`, holds all its state."""

from collections.abc import Awaitable, Callable

from bot.play import (
    calling,
    campaigns,
    characters,
    forms,
    gms,
    guide,
    hazards,
    locksmith,
    macros,
    panel,
    privacy,
    reading,
    rolling,
    rulings,
    sheets,
    waiting,
)

# Each checks for itself who is tapping.
TAPS: dict[str, Callable[..., Awaitable[None] | None]] = {
    "go": rolling.tap,
    "form": forms.submit,
    "answer": calling.answer,
    # From a note
    "note": reading.open_note,
    "reveal": rulings.preview,
    "revealed": rulings.reveal,
    "overrule": rulings.offer_rulings,
    "ruled": rulings.overrule,
    "fallback": rulings.offer_fallbacks,
    "fellback": rulings.allow_fallback,
    "lift": locksmith.lift_wait,
    "rank": sheets.confirm_rank,
    "wound": hazards.settle_wound,
    "hold": waiting.release,
    "newlock": waiting.new_lock,
    "askdf": waiting.ask_difficulty,
    "typeddf": waiting.typed_difficulty,
    "whichlock": waiting.which_lock,
    "uselock": waiting.use_lock,
    "nolock": waiting.no_lock,
    "veto": gms.veto,
    # The panel and locks
    "panel": panel.show,
    "times": panel.set_multiplier,
    "scene": panel.new_scene,
    "days": panel.pass_time,
    "flick": panel.switch,
    "waiting": panel.list_waiting,
    "circumstances": panel.list_circumstances,
    "locks": locksmith.listing,
    "lock": locksmith.view,
    "showlock": locksmith.show,
    "switch": locksmith.switch,
    "relock": locksmith.relock,
    # Pages
    "inbox": reading.inbox,
    "log": reading.public_log,
    "gmlog": reading.gm_log,
    "characters": characters.listing,
    "macros": macros.listing,
    "help": guide.turn_to,
    # Confirmations
    "cogm": gms.answer_invitation,
    "resign": gms.resign,
    "delchar": characters.delete,
    "delete": campaigns.delete,
    "mydata": privacy.export,
    "askforget": privacy.ask_to_forget,
    "forget": privacy.forget,
}

# These can outlast Discord's three seconds, so the tap is acknowledged first.
SLOW = {"delete", "forget"}
