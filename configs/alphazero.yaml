# The recipe of the AlphaZero paper, as a control, with each of Outflank's additions switched off. It is sized for ten
# minutes on a CPU. docs/training.md lists what still differs from the paper.
model:
  type: resnet
  blocks: 2
  channels: 32
  global_pooling: false
  margin_weight: 0
search:
  type: puct
  simulations: 32
  first_simulations: 0
  exploration: 1.5
  fpu_reduction: 0
  max_weight: 0
  proofs: false
  also_in_play: true
selfplay:
  games_per_thread: 64
  batch_size: 64
  random_plies: 0
  td_lambda: 1
  exact_empties: 0
  sparring_share: 0
replay:
  reuse: 4
  newest: 0.3
  symmetries: false
learner:
  batch_size: 256
  optimizer: adamw
  value_weight: 1
  close_focus: 0
  ownership_weight: 0
stop:
  seconds: 600
ladder:
  every_seconds: 120
