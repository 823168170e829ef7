"""Image files to the pixels that an encoder is shown."""
