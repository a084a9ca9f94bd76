from bot.engine.buttons import OpenFromPile, Overrule, Reveal
from bot.engine.features import Feature, on
from bot.features.screen import buttons, logs, panel, rulings, undoing

FEATURE = Feature(
    requests=(logs.OpenGmLog, undoing.Undo),
    buttons=(
        on(buttons.ShowPanel, panel.show),
        on(buttons.PassDays, panel.pass_days),
        on(buttons.ListQuestions, panel.list_questions),
        on(Reveal, rulings.preview),
        on(buttons.ShowTheTable, rulings.reveal),
        on(Overrule, rulings.offer_verdicts),
        on(buttons.GiveVerdict, rulings.overrule),
        on(buttons.PickUndo, undoing.pick),
        on(buttons.UndoEvent, undoing.undo_picked),
        on(buttons.PublicLog, logs.public_log),
        on(buttons.GmLog, logs.gm_log),
        on(buttons.Inbox, logs.inbox),
        on(OpenFromPile, logs.open_note),
    ),
)
