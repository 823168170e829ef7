"""MedCBR: a diagnosis from concepts, learnt together with reports that follow a guideline."""
