# Discovery has no paper of its own: under `--preset paper`, each method in the chain takes its own preset.

paper: {}
