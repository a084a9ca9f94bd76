"""The `tumbler` command. Imports are late, so that `roll` and `odds` start without discord.py."""

import argparse
import json
import sys
from fractions import Fraction
from importlib.metadata import version
from pathlib import Path

from bot import dice


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="tumbler", description="A Discord dice bot with a GM's screen.")
    parser.add_argument("--version", action="version", version=f"tumbler {version('tumbler')}")
    commands = parser.add_subparsers(dest="command", required=True)
    hosted = argparse.ArgumentParser(add_help=False)
    hosted.add_argument("--env-file", type=Path, metavar="FILE", help="the settings; default: .env")
    run = commands.add_parser("run", parents=[hosted], help="connect to Discord and serve")
    run.add_argument(
        "--login-gap", type=int, default=0, metavar="SECONDS", help="wait until the last login is this old"
    )
    demo = commands.add_parser("demo", help="try it on a simulated Discord, with no token")
    demo.add_argument("--no-browser", action="store_true", help="play the scene and exit")
    for name, summary in (("roll", "roll dice"), ("odds", "the exact odds of a roll")):
        command = commands.add_parser(name, help=summary)
        command.add_argument(
            "dice", nargs="+", help="such as 4d6kh3; put -- before one that starts with a minus"
        )
        command.add_argument("--json", action="store_true", help="print JSON")
    commands.add_parser("doctor", parents=[hosted], help="check the settings, database and token")
    backup = commands.add_parser(
        "backup", parents=[hosted], help="copy the database, even while the bot runs"
    )
    backup.add_argument("destination", nargs="?", help="a file or folder/; default: beside the database")
    return parser


def _roll(text: str, as_json: bool) -> str:
    """Each roll in turn. As JSON, each is one line."""
    results = [dice.roll(part) for part in dice.split(text)]
    if as_json:
        return "\n".join(json.dumps(result.as_dict()) for result in results)
    return "\n".join(line for result in results for line in (result.plain(), result.other_reading) if line)


def _odds(text: str, as_json: bool) -> str:
    from bot.reports.odds_text import percent, summary

    odds = dice.odds(text)
    if as_json:
        return json.dumps(odds.as_dict())
    lines = [odds.expression, *summary(odds)]
    if len(odds.weights) <= 100:
        tallest, width = max(odds.weights.values()), max(len(str(odds.low)), len(str(odds.high)))
        for total, ways in odds.weights.items():
            chance = percent(Fraction(ways, odds.denominator))
            lines.append(f"{total:>{width}} {chance:>11} {'#' * (40 * ways // tallest)}")
    return "\n".join(lines)


def _demo(browser: bool) -> None:
    from bot.store.database import DatabaseError

    try:
        from bot import demo
    except ModuleNotFoundError as error:
        sys.exit(f"The demo needs {error.name}. Install Tumbler with its demo extra: pip install '.[demo]'")
    try:
        demo.main(browser=browser and sys.stdin.isatty() and sys.stdout.isatty())
    except DatabaseError as error:
        sys.exit(str(error))


def _host(arguments: argparse.Namespace) -> None:
    from bot import hosting

    try:
        if arguments.command == "backup":
            hosting.backup(arguments.env_file, arguments.destination)
        elif arguments.command == "doctor":
            hosting.doctor(arguments.env_file)
        else:
            hosting.run(arguments.env_file, arguments.login_gap)
    except hosting.Failure as failure:
        sys.exit(str(failure))


def main(argv: list[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    if arguments.command in ("roll", "odds"):
        try:
            print((_roll if arguments.command == "roll" else _odds)(" ".join(arguments.dice), arguments.json))
        except dice.DiceError as error:
            sys.exit(f"{error}\n{error.pointer}".rstrip())
    elif arguments.command == "demo":
        _demo(browser=not arguments.no_browser)
    else:
        _host(arguments)
