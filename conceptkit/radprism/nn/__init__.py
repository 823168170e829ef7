"""The trainable parts of RadPRISM and their losses."""
