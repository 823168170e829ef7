"""The parts of the rule reader: from a schema's terms in a sentence to findings."""
