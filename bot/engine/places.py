"""Who can read what where: nothing is repeated to readers who could not have seen it."""

from bot.engine.records import Person
from bot.engine.turn import Turn
from bot.model.events import Event
from bot.model.messages import Card
from bot.model.refusals import Refusal


def _channels(turn: Turn) -> tuple[int, ...]:
    return campaign.channels if (campaign := turn.game.campaign) else ()


def rooms(turn: Turn) -> tuple[int, ...]:
    """Those whose doings may be repeated here, since all who can read this place could read them."""
    who = turn.who
    others = (channel for channel in _channels(turn) if channel != who.home and who.sees(who.home, channel))
    return (who.room, who.home, *others)


def shared_channels(turn: Turn) -> tuple[int, ...]:
    """The campaign's channels that every player can read, judged by where each has played."""
    channels, game, sees = _channels(turn), turn.game, turn.who.sees
    if len(channels) < 2:
        return channels
    existing = [c for c in channels if sees(c, c)] or channels  # from a DM, none is known to exist
    players = {character.owner for character in game.peers(npc=False)} - set(game.gms)
    played = {tuple(c for c in p.channels if c in existing) for p in game.all(Person) if p.owner in players}
    # With no players to go by, it must be open to the readers of every other channel.
    readers = (played - {()}) or {(channel,) for channel in existing}
    return tuple(
        c for c in existing if all(any(home == c or sees(home, c) for home in homes) for homes in readers)
    )


def _place_for_all(turn: Turn) -> int:
    """Where the whole table can be told something: 0 if here will do."""
    who, shared = turn.who, shared_channels(turn)
    main = shared[0] if shared else turn.game.id
    here = who.home in (main, *shared) or who.sees(main, who.home) or not who.sees(main, main)
    return 0 if here and who.guild and not who.in_private_thread else main


def is_open(turn: Turn) -> bool:
    """Whether the whole table can read this place."""
    return not _place_for_all(turn)


def require_openness(turn: Turn) -> None:
    if turn.who.guild and (better := _place_for_all(turn)):
        raise Refusal(f"The whole table must see that, and may not here. Do it in <#{better}>.")


def post_for_all(turn: Turn, card: Card) -> Event:
    return turn.output.post(card, _place_for_all(turn))


def require_own_channel(turn: Turn) -> None:
    """A button outlives a change of campaign in its channel."""
    if turn.who.guild and turn.store.game_of(turn.who.home) != turn.game.id:
        raise Refusal("This channel's campaign has changed since that card. Use the slash command.")
