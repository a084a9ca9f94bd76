"""Random notation, for tests that hold of every expression."""

_KEEPS = ["kh", "kl", "k", "dh", "dl", "ph", "pl"]
_PIECES = [
    *"0123456789ddd()+-*/,#![]{}<>=%.xkfte  ",
    *["d6", "d20", "4d6", "dF", "100", "kh", "dl1", "ro", "rr", "r1", "ie", "mi2", "max", ">>", "<<", ">="],
    *[
        " adv",
        " dis",
        " hit",
        "{rank}",
        "[fire]",
        "999999999999999",
        "≤",
        "×",
        "−",
        "２",
        "Ｄ",
        "İ",
        "²",
        "٣",
    ],
    *["\n", "\0", "\\", "`", "~~", "@everyone", "%s", "\ud800", "🎲"],
]


def modifiers(random, sides, endless):
    """Up to three modifiers that suit the die. `endless` allows those with no bound on the dice thrown."""
    kinds = ["keep", "keep", "ro", "clamp"] + (["rr", "explode", "explode"] if endless else [])
    text = ""
    for kind in random.choices(kinds, k=random.choice([0, 1, 1, 2, 2, 3])):
        face = random.randint(1, sides)
        some = random.choice([f"{face}", f"<{max(face, 2)}", f">={max(face, 2)}"])
        if kind == "keep":
            text += f"{random.choice(_KEEPS)}{random.choice([0, 1, 1, 1, 2, 2, 3])}"
        elif kind == "clamp":
            text += f"{random.choice(['mi', 'ma'])}{face}"
        elif kind != "explode":
            text += f"{kind}{some}"
        elif "!" not in text:
            text += random.choice(["!", "!!"]) + random.choice(["", "", some])
    return text + random.choice(["", "", "", "t2", "tl1", "t3f1"])


def pool(random, endless=True):
    sides = random.randint(2, 4)
    return f"{random.randint(0, 3)}d{sides}{modifiers(random, sides, endless)}"


def expression(random, endless=True, depth=2):
    def smaller():
        return expression(random, endless, depth - 1)

    forms = [
        lambda: pool(random, endless),
        lambda: pool(random, endless),
        lambda: random.choice(["0", "(3)", "(7)", "dF", "2dFkh1", "{rank}"]),
        lambda: f"{smaller()}{random.choice(['+', ' - ', '*'])}{smaller()}",
        lambda: f"({smaller()})/{random.choice(['2', '-3', 'd2'])}",
        lambda: f"-({smaller()})[cold]",
        lambda: f"({smaller()}, {smaller()}, d3){random.choice(['', 'kh1', 'kl1', 'dl1', 'mi2kh2', 't2'])}",
        lambda: f"(d3-1)d(d2+1){modifiers(random, 2, endless)}",
    ]
    return random.choice(forms if depth else forms[:3])()


def noise(random):
    """Text that is sometimes notation: pieces at random, or a good expression with a few put in."""
    if random.random() < 0.4:
        return "".join(random.choices(_PIECES, k=random.randint(0, 10)))
    text = expression(random)
    for _ in range(random.randint(1, 3)):
        at = random.randint(0, len(text))
        text = text[:at] + random.choice(_PIECES) + text[at + random.randint(0, 1) :]
    return text
