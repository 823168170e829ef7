"""The layers and losses of MedCBR, in plain torch."""
