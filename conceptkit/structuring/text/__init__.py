"""A report's sections, sentences, words and cues. These need a language, but no schema."""
