from discord import app_commands

from tests.table import menu


async def test_help_starts_from_what_one_wants_and_reaches_every_rule(bare):
    page = await bare.rhu.types("help")
    assert page.private
    guides = ""
    for label in page.labels:
        await bare.rhu.taps(page, label)
        guides += page.text
    for command in bare.env.bot.tree.get_commands():
        assert f"/{command.name}" in guides or command.name in ("help", "privacy")
    for rule in menu(page.message):
        await bare.rhu.chooses(page, rule)
        assert page.text.startswith(rule)
        assert "Ruling:" in page.text


async def test_a_page_by_name_has_its_table(bare):
    assert "16 m    4d20" in (await bare.rhu.types("help", topic="falls")).text
    assert await bare.rhu.is_offered("help", "topic", "poi") == ["Poison"]
    assert (await bare.rhu.types("help", topic="advantage")).text.startswith("Dice")
    await bare.rhu.is_refused("Did you mean Poison?", "help", topic="posion")


async def test_the_commands_fit_discords_limits(bare):
    def size(part):
        inner = part.get("options", []) + part.get("choices", [])
        return sum(len(str(part.get(key, ""))) for key in ("name", "description", "value")) + sum(
            map(size, inner)
        )

    tree = bare.env.bot.tree
    for command in tree.get_commands():
        assert size(command.to_dict(tree)) <= 8000
    for command in tree.walk_commands():
        parameters = command.parameters if isinstance(command, app_commands.Command) else []
        for part in (command, *parameters):
            assert 1 < len(part.description) <= 100
            assert not part.description.endswith("…")


async def test_every_commands_name_finds_a_page_that_names_it_and_starts_from_an_example(bare):
    for command in bare.env.bot.tree.walk_commands():
        name, top = command.qualified_name, (command.root_parent or command).name
        page = (await bare.rhu.types("help", topic=f"/{name}")).text
        if top != "help":
            assert "`/" in page.splitlines()[1], name
            assert f"`/{top}" in page or top == "privacy" or command.parent, name
    assert await bare.rhu.is_offered("help", "topic", "snea") == ["sneak · Stealth"]
    assert (await bare.rhu.types("help", topic="sneak · Stealth")).text.startswith("Stealth")
