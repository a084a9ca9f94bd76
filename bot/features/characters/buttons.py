from bot.engine import lookup
from bot.engine.actions import Action, AnyoneAction
from bot.engine.turn import Turn


class ListCharacters(AnyoneAction, frozen=True, tag="characters"):
    page: int = 0


class DeleteCharacter(Action, frozen=True, tag="delchar"):
    character: int

    def authorize(self, turn: Turn) -> None:
        lookup.by_id(turn, self.character)
