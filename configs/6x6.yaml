# 6x6 Othello in ten minutes. With perfect play White wins 20-16.
game:
  size: 6
model:  # games are short, so a larger network gets enough of them
  embedding: 64
  layers: 2
  margin_weight: 0.5
  phases: 1
  hidden: 256
search:
  first_simulations: 16
  simulations: 40
  max_weight: 0.25
  q_scale: 0.5
selfplay:
  random_plies: 16  # so that it also learns the positions that good play avoids
  td_lambda: 0.4
  sparring_share: 0
  levelling_share: 0
replay:
  reuse: 1.5
  newest: 0.2
learner:
  embedding_rate: 0.004
  value_weight: 5
  close_focus: 0
  ownership_weight: 1
stop:
  seconds: 600
ladder:
  every_seconds: 100
