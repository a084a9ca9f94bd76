"""The buttons that every note about a result carries."""

from dataclasses import replace

from bot.model.messages import Note, button
from bot.play.turn import Turn


def with_rulings(turn: Turn, note: Note, subject: str, rulings: tuple[str, ...]) -> Note:
    if not subject:
        return note
    buttons = [button("Reveal", "reveal", turn.event.id)]
    if rulings:
        buttons.append(button("Overrule", "overrule", turn.event.id))
    return replace(note, buttons=(*note.buttons, *buttons), subject=subject, rulings=rulings)
