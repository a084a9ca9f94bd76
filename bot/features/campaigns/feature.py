from bot.engine.features import Feature, on
from bot.engine.records import Campaign
from bot.features.campaigns import buttons, gms, play
from bot.features.campaigns.records import Invitation

FEATURE = Feature(
    records=(Invitation,),
    buttons=(
        on(buttons.AnswerInvitation, gms.answer_invitation),
        on(buttons.WithdrawInvitation, gms.withdraw_invitation),
        on(buttons.Resign, gms.resign),
        on(buttons.Veto, gms.veto),
        on(buttons.DeleteCampaign, play.delete),
    ),
    watches=(Campaign,),
    after_changes=gms.close_invitations,
    questions=gms.questions,
    forget=gms.forget,
)
