"""The training loop, and the devices and processes that it runs on."""
