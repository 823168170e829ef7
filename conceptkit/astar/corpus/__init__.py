"""A corpus as its distinct sentences, their spans, and the clusters of those."""
