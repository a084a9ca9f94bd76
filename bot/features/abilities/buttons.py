from bot.engine.actions import GmAction
from bot.engine.buttons import WaitingAnswer


class ReleaseRoll(WaitingAnswer, frozen=True, tag="hold"):
    multiplier: int


class SetMultiplier(GmAction, frozen=True, tag="times"):
    multiplier: int


class NewScene(GmAction, frozen=True, tag="scene"):
    pass


class ListCircumstances(GmAction, frozen=True, tag="circumstances"):
    page: int
