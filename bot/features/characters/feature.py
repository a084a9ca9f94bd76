from bot.engine.features import Feature, on
from bot.features.characters import buttons, editing, roster

FEATURE = Feature(
    requests=(
        roster.NewCharacter,
        roster.ShowSheet,
        roster.AskToDelete,
        editing.SetFields,
        editing.KeepLists,
    ),
    buttons=(on(buttons.ListCharacters, roster.listing), on(buttons.DeleteCharacter, roster.delete)),
)
