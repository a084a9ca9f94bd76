"""One function for each thing that a person does. Each takes a `Turn`; none knows discord.py or SQL."""
