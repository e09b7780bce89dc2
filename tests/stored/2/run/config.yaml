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
  margin_weight: 1
  value_curve: linear
  embedding: 32
  hidden: 32
  layers: 1
  phases: 8
  policy_skip: true
  blocks: 1
  channels: 4
  global_pooling: true
search:
  type: gumbel
  simulations: 4
  first_simulations: 8
  full_share: 1
  fast_simulations: 6
  exploration: 0.7
  fpu_reduction: 0.1
  max_weight: 0.6
  proofs: true
  reuse_tree: true
  also_in_play: false
  considered_moves: 8
  q_scale: 1
  noise_alpha: 1
  noise_weight: 0.25
  sampled_plies: 20
selfplay:
  games_per_thread: 8
  batch_size: 32
  moves_per_round: 5
  openings: ''
  random_plies: 2
  sparring_share: 0.1
  td_lambda: 0.5
  exact_empties: 4
replay:
  reuse: 1
  reanalyse: 0
  newest: 0.13
  min_positions: 200
  max_positions: 200
  symmetries: true
learner:
  batch_size: 32
  optimizer: muon
  rate: 0.004
  embedding_rate: 0.002
  factor_rate: 0.005
  phase_rate: 0.001
  weight_decay: 0.02
  hold: 0.3
  value_weight: 25
  close_focus: 2
  ownership_weight: 0.25
  autograd: false
  batch_per_thread: 0
data:
  files: []
  share: 0.5
  held_out: 0.05
teacher:
  share: 0.25
stop:
  seconds: 0
  games: 64
  steps: 0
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
