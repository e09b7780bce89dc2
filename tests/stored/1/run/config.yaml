seed: 1
threads: 1
device: auto
start_from: ''
game:
  variant: othello
  size: 4
  players: 2
  limited_supply: true
  opening: auto
model:
  type: resnet
  margin_weight: 0.5
  embedding: 32
  hidden: 32
  layers: 1
  blocks: 1
  channels: 4
search:
  type: gumbel
  simulations: 4
  first_simulations: 24
  exploration: 0.7
  fpu_reduction: 0.1
  max_weight: 0.25
  reuse_tree: true
  considered_moves: 8
  q_scale: 0.5
  noise_alpha: 1
  noise_weight: 0.25
  sampled_plies: 20
selfplay:
  games_per_thread: 8
  batch_size: 32
  moves_per_round: 5
  random_plies: 2
  td_lambda: 0.8
  exact_empties: 4
replay:
  reuse: 1
  newest: 0.2
  min_positions: 200
  max_positions: 200
learner:
  batch_size: 32
  optimizer: muon
  rate: 0.004
  embedding_rate: 0.005
  weight_decay: 0.02
  hold: 0.3
  value_weight: 5
  ownership_weight: 1
stop:
  seconds: 0
  games: 64
checkpoint:
  every_seconds: 0
  keep: 1
  milestone_growth: 0
report:
  every_seconds: 0
  sample_every_games: 5
ladder:
  every_seconds: 30
  time_share: 0
  closing_games: 0
