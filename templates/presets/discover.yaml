# Under a preset, each method in the chain takes its own preset.

accurate: {}
paper: {}
