"""The real process under load, beside reference bots: `python -m tests.benchmarks.service`."""
