# Changes to ASTAR's default settings. The paper's judgements are a language model's: add --llm.

accurate: {}  # ASTAR reads no images, so `discover --preset accurate` leaves it as it is.

paper:
  text: {name: Qwen/Qwen3-Embedding-8B}
  # The paper sets no limit.
  max_fields: 1000
