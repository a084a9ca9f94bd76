from bot.engine.actions import Action, GmAction, GmAnswer
from bot.engine.game import Game
from bot.engine.turn import Turn
from bot.model.refusals import Refusal


class AnswerInvitation(Action, frozen=True, tag="cogm"):
    user: int
    accept: bool

    def authorize(self, turn: Turn) -> None:
        if turn.who.user != self.user:
            raise Refusal(f"That invitation is for {turn.names(self.user)}, who must answer it personally.")


class WithdrawInvitation(GmAnswer, frozen=True, tag="uninvite"):
    user: int

    def is_open(self, game: Game) -> bool:
        return bool(game.campaign and self.user in game.campaign.invited)


class Resign(GmAction, frozen=True, tag="resign"):
    confirmed: bool = False


class Veto(GmAnswer, frozen=True, tag="veto"):
    takeover: int

    def is_open(self, game: Game) -> bool:
        pending = game.campaign and game.campaign.takeover
        return bool(pending and pending.id == self.takeover)


class DeleteCampaign(GmAction, frozen=True, tag="delete"):
    slow = True
    founded: int
