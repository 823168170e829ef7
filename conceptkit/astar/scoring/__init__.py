"""How well any template holds reports that it was not made from."""
