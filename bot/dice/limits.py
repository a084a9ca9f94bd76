"""How large a request may be."""

MAX_CHARACTERS = 1_000
MAX_BRACKETS = 32
MAX_DICE = 10_000
MAX_SIDES = 1_000_000
MAX_REPEATS = 100
MAX_ROLLS = 10
MAX_DIGITS = 15
MAX_NUMBER = 10**MAX_DIGITS - 1

# A step is one modifier looking at one die. Counting dice alone would let hundreds of
# modifiers multiply the work of a full pool.
MAX_STEPS = 200_000

TOO_LONG = f"A roll can have at most {MAX_CHARACTERS:,} characters."
TOO_DEEP = f"Brackets can go at most {MAX_BRACKETS} levels deep."
TOO_MANY_DICE = f"A request can roll at most {MAX_DICE:,} dice, counting repeats, rerolls and explosions."
TOO_MANY_SIDES = f"A die can have at most {MAX_SIDES:,} sides."
BAD_REPEATS = f"A roll can have from 1 to {MAX_REPEATS} repeats."
TOO_MANY_ROLLS = f"A request can have at most {MAX_ROLLS} separate rolls."
TOO_LARGE = f"Numbers and totals can have at most {MAX_DIGITS} digits."
TOO_MANY_STEPS = f"Dice times their modifiers can come to at most {MAX_STEPS:,}. Use fewer modifiers."
