"""RadPRISM's part in the commands: training, scoring, prediction, search and their pages."""
