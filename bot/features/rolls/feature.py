from bot.engine.features import Feature, on
from bot.features.rolls import macros
from bot.features.rolls.buttons import CopyMacros, ListMacros
from bot.features.rolls.play import RollDice
from bot.features.rolls.records import Macro, Recent

FEATURE = Feature(
    records=(Macro, Recent),
    requests=(RollDice,),
    buttons=(on(ListMacros, macros.listing), on(CopyMacros, macros.copy_here)),
    of_user=(Macro, Recent),
    older_than=macros.older_than,
    export_own=macros.export,
)
