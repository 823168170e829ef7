"""`python -m conceptkit`."""

from conceptkit.cli.main import main

main()
