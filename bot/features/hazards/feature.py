from bot.engine.features import Feature, on
from bot.features.hazards import damage
from bot.features.hazards.buttons import SettleWound
from bot.features.hazards.play import Fall, Poison, PoisonRound
from bot.features.hazards.records import Wound

FEATURE = Feature(
    records=(Wound,),
    requests=(Fall, Poison, PoisonRound),
    buttons=(on(SettleWound, damage.settle),),
    questions=damage.questions,
    of_character=(Wound,),
)
