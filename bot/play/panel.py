"""`/gm panel`: the state of play and its controls, in one private message."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.cards import abilities, hazards, notes, sheets
from bot.cards.parts import lines, paged, small
from bot.model.messages import Note, Page, Row, Tone, button
from bot.model.records import Character, Circumstance, Waiting, Wound
from bot.model.refusals import Refusal
from bot.model.requests import Ability
from bot.model.text import bold, count
from bot.play import cast, circumstances, gms, locksmith
from bot.play.sheets import ranks_awaiting_gm
from bot.play.sight import question_about
from bot.play.turn import Turn
from bot.rules.abilities import MULTIPLIERS

SHOWN = 4  # locks, and circumstances; the rest are a tap away


def show(turn: Turn) -> None:
    campaign = turn.as_gm()
    in_force, all_locks, waiting = _circumstances(turn), locksmith.in_order(turn), len(_questions(turn))
    general = turn.table.get(Circumstance, Circumstance(1).key)
    multiplier = general.multiplier if general else 1
    sections = [
        lines(f"{bold(campaign.name)} · day {turn.day}", f"⏳ **{waiting} waiting for you**" * bool(waiting)),
        lines(*in_force[:SHOWN], _more(len(in_force), "circumstance")) or "**×1** for everyone",
        lines(locksmith.summaries(turn, all_locks[:SHOWN], 3), _more(len(all_locks), "lock")),
    ]
    lists = [
        (button(f"Answer ({waiting})", "waiting", 0, primary=True), waiting),
        (button("All circumstances", "circumstances", 0), len(in_force) > SHOWN),
        (button("All locks", "locks", 0), len(all_locks) > 25),
    ]
    rows: list[Row] = [
        tuple(button(f"×{k}", "times", k, primary=k == multiplier) for k in MULTIPLIERS),
        (
            button("New scene", "scene"),
            button("+1 day", "days", turn.day, 1),
            button("+1 week", "days", turn.day, 7),
        ),
    ]
    if all_locks:
        first = all_locks[0]
        named = (
            replace(b, label=b.label.replace(" it ", f" {first.name} "))
            for b in locksmith.switches(first, "flick")
        )
        rows += [tuple(named), locksmith.menu(all_locks[:25], "Open a lock's controls", "lock")]
    rows.append((*(b for b, wanted in lists if wanted), button("Refresh", "panel")))
    turn.redraw(Page("\n\n".join(filter(None, sections)), Tone.SECRET, tuple(rows)))


def _more(total: int, noun: str) -> str:
    return small(f"and {count(total - SHOWN, f'more {noun}')}") if total > SHOWN else ""


def _circumstances(turn: Turn) -> list[str]:
    ordered = sorted(turn.table.all(Circumstance), key=lambda c: (c.character, c.ability, c.once))
    return [abilities.circumstance(c, cast.name_of(turn, c.character)) for c in ordered]


def list_circumstances(turn: Turn, page: int) -> None:
    turn.as_gm()
    entries, place, buttons = paged(_circumstances(turn), page, 12, "circumstances")
    text = lines(*entries, place) or "**×1** for everyone"
    turn.redraw(Page(text, Tone.SECRET, ((*buttons, button("Panel", "panel")),)))


def _question(turn: Turn, waiting: Waiting) -> Note:
    character = cast.by_id(turn, waiting.ticket.character)
    if not isinstance(waiting.ticket.request, Ability):
        return question_about(turn, character.name, waiting)
    value = waiting.ticket.request.value or 0
    covering = circumstances.covering(turn, character, waiting.about)
    return abilities.question(character.name, waiting, value, circumstances.in_force(covering))


def _questions(turn: Turn) -> list[Callable[[], Note]]:
    """All that waits for the GM, each drawn only if its page is opened."""
    takeover = gms.pending_takeover(turn)
    return [
        *([partial(gms.takeover_question, turn, takeover)] if takeover else []),
        *(partial(_question, turn, w) for w in sorted(turn.table.all(Waiting), key=lambda w: w.id)),
        *(partial(sheets.new_rank, c) for c in ranks_awaiting_gm(turn, turn.table.all(Character))),
        *(partial(hazards.wound, cast.name_of(turn, w.character), w) for w in turn.table.all(Wound)),
    ]


def list_waiting(turn: Turn, page: int) -> None:
    turn.as_gm()
    questions, place, buttons = paged(_questions(turn), page, notes.SIDE_BY_SIDE, "waiting")
    heading = lines("**Waiting for you**", place) if questions else "Nothing is waiting for you."
    drawn = notes.numbered([question() for question in questions], heading)
    turn.redraw(replace(drawn, rows=(*drawn.rows, (*buttons, button("Panel", "panel")))))


def set_multiplier(turn: Turn, multiplier: int) -> None:
    circumstances.set_multiplier(turn, multiplier)
    show(turn)


def new_scene(turn: Turn) -> None:
    circumstances.new_scene(turn)
    show(turn)


def pass_time(turn: Turn, from_day: int, days: int) -> None:
    turn.as_gm()
    if turn.day != from_day:
        raise Refusal(
            f"It is day {turn.day} already, so no more time has passed.", (button("Panel", "panel"),)
        )
    circumstances.pass_time(turn, days)
    show(turn)


def switch(turn: Turn, lock: int, dark: int, noisy: int) -> None:
    locksmith.switch(turn, lock, dark, noisy)
    show(turn)
