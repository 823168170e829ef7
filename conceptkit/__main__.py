"""`python -m conceptkit`."""

from conceptkit.cli.main import start

start()
