from bot.engine.actions import GmAnswer
from bot.engine.game import Game
from bot.features.hazards.records import Wound


class SettleWound(GmAnswer, frozen=True, tag="wound"):
    character: int
    hp: int
    apply: bool

    def is_open(self, game: Game) -> bool:
        return game.get(Wound, self.character) == Wound(self.character, self.hp)
