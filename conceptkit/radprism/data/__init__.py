"""What RadPRISM learns from: texts, labels and sides from reports, in batches with image tokens."""
