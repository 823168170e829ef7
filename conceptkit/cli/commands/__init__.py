"""One module per command, each with a function called `command`."""
