"""One adapter per public data set, and the generated demo archive."""
