"""A distribution as one large integer, with a fixed number of bytes for each total's weight.

Multiplying two such integers adds the distributions (Kronecker substitution), in C and not in a loop.
"""

SLOT_PRICE = 300


def slot_width(denominator: int) -> int:
    """Bytes enough that no weight spills into its neighbour."""
    return denominator.bit_length() // 8 + 1


def span(weights: dict[int, int]) -> range:
    return range(min(weights), max(weights) + 1)


def pack(weights: dict[int, int], width: int) -> int:
    slots = [weights.get(total, 0).to_bytes(width, "little") for total in span(weights)]
    return int.from_bytes(b"".join(slots), "little")


def unpack(packed: int, lowest: int, width: int) -> dict[int, int]:
    data = packed.to_bytes(slot_width(packed), "little")
    return {
        total: weight
        for total, start in enumerate(range(0, len(data), width), lowest)
        if (weight := int.from_bytes(data[start : start + width], "little"))
    }
