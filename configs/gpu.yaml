# 8x8 Othello in five minutes on one large GPU with about 16 cores. See docs/gpu.md.
model:
  type: resnet
  blocks: 6
  channels: 64
  margin_weight: 0.5
search:
  first_simulations: 16
  simulations: 32
  max_weight: 0.25
  q_scale: 0.5
selfplay:
  games_per_thread: 2048  # two batches in flight
  batch_size: 1024
  moves_per_round: 4
  exact_empties: 8
  sparring_share: 0
  td_lambda: 0.8
replay:
  reuse: 2
  newest: 0.2
  min_positions: 500_000
  max_positions: 12_000_000
learner:
  batch_size: 4096
  value_weight: 5
  close_focus: 0
  ownership_weight: 1
stop:
  seconds: 300
report:
  sample_every_games: 5000
