# 4x4 Othello is a win for White. This learns to win it against every line of Black's, and repeats exactly.
game:
  size: 4
stop:
  games: 8000
selfplay:
  games_per_thread: 128
  random_plies: 8  # so that the network meets Black's bad lines too
  sparring_share: 0
  levelling_share: 0
  td_lambda: 0.8
replay:
  reuse: 3
  newest: 0.2
learner:
  batch_size: 256
  embedding_rate: 0.005
  factor_rate: 0
  value_weight: 5
  close_focus: 0
  ownership_weight: 1
model:
  margin_weight: 0.5
  phases: 1
  hidden: 256
search:
  first_simulations: 24
  simulations: 48
  max_weight: 0.25
  q_scale: 0.5
