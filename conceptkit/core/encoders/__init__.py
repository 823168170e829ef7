"""Pretrained image and text encoders, and their cached outputs."""
