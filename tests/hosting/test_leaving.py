"""A server's data goes 30 days after the bot is removed, and never for an outage."""

from tests.hosting.host import until
from tests.hosting.table import Table

DAY = 24 * 60 * 60


async def test_only_a_server_that_stays_gone_for_30_days_is_forgotten(host, discord):
    gone, recent, returned, down, playing = tables = [Table(discord, number) for number in range(5)]
    gateway, ledger = discord.gateway, host.ledger

    def absent():
        return {id for (id,) in ledger.rows("SELECT id FROM games WHERE absent_since")}

    def stored_in(name):
        return {id for (id,) in ledger.rows(f"SELECT game_id FROM {name}")}

    def backdate(table, days):
        ledger.change(
            f"UPDATE games SET absent_since = absent_since - {days * DAY} WHERE id = {table.channel}"
        )
        if table is not playing:  # whose server has the commands without the bot user
            earlier = f"json_set(body, '$.at', (body ->> 'at') - {days * DAY})"
            ledger.change(f"UPDATE events SET body = {earlier} WHERE game_id = {table.channel}")

    bot = await host.start()
    for table in tables:
        await table.start_campaign()
    await bot.stop()

    gateway.guilds -= {gone.guild, recent.guild, returned.guild, playing.guild}
    gateway.unavailable.add(down.guild)
    bot = await host.start()
    assert await until(absent) == {gone.channel, recent.channel, returned.channel, playing.channel}
    await bot.stop()

    for table, days in ((gone, 30), (recent, 29.9), (returned, 40), (playing, 40)):
        backdate(table, days)
    gateway.guilds.add(returned.guild)
    bot = await host.start()
    await until(lambda: gone.channel not in absent())
    await bot.stop()

    assert absent() == {recent.channel, playing.channel}
    kept = {recent.channel, returned.channel, down.channel, playing.channel}
    assert stored_in("events") == stored_in("records") == stored_in("channels") == kept
