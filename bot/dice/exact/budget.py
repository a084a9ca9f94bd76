"""What a calculation may cost. Every step is priced from the sizes of its inputs before it runs.

A unit of price is about half a nanosecond on an ordinary server core. No clock is read, so an expression
is accepted or refused alike on every machine.
"""

from bot.dice.errors import DiceError

_ALLOWANCE = 4_000_000_000
_BYTES = 110_000_000
_BYTES_PER_OUTCOME = 100
# Dividing and reducing fractions take quadratic time, which a cap on each weight keeps small.
_WEIGHT_BITS = 200_000
_CALL = 3_000

# CPython keeps 30 bits in a digit, and multiplies by Karatsuba's method from 70 digits up.
_DIGIT_BITS = 30
_KARATSUBA_DIGITS = 70
_KARATSUBA_POWER = 0.585
_DIGIT_PRODUCT = 1.8

_ADVICE = "Try fewer dice, fewer sides or fewer modifiers."


class Budget:
    def __init__(self) -> None:
        self.spent = 0.0

    def spend(self, price: float) -> None:
        self.spent += _CALL + price
        self.foresee(0)

    def foresee(self, price: float) -> None:
        """Refuse now if work that is sure to come would not fit."""
        if self.spent + price > _ALLOWANCE:
            raise DiceError(f"These odds would take more than about two seconds to work out. {_ADVICE}")


def check_memory(outcomes: int, bits: int, held: int = 0) -> int:
    """The bytes for this many weights of this size on top of the `held` bytes, if there is room."""
    held += outcomes * (_BYTES_PER_OUTCOME + bits // 8)
    if bits > _WEIGHT_BITS or held > _BYTES:
        raise DiceError(f"These odds would take too much memory to work out. {_ADVICE}")
    return held


def product_price(bits: int, other_bits: int) -> float:
    """The price of multiplying two whole numbers of these sizes and adding the product to a third."""
    short = min(bits, other_bits) // _DIGIT_BITS + 1
    long = max(bits, other_bits) // _DIGIT_BITS + 1
    rows: float = short
    if short > _KARATSUBA_DIGITS:
        rows = _KARATSUBA_DIGITS * (short / _KARATSUBA_DIGITS) ** _KARATSUBA_POWER
    return _DIGIT_PRODUCT * (rows + 1) * long
