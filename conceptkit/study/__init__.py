"""What a method is given and must give back: data, folds and scoring."""
