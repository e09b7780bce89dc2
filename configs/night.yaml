# 8x8 Othello in eight hours. With this many games, a wider network, a deeper search and a longer window are
# expected to pay. These values are extrapolated from shorter runs; the whole night has not been measured.
model:
  hidden: 64
search:
  first_simulations: 20
  simulations: 64
selfplay:
  exact_empties: 12
replay:
  max_positions: 16000000  # 1.8 GB
learner:
  batch_size: 2048
stop:
  seconds: 28800
checkpoint:
  every_seconds: 300
report:
  every_seconds: 60
  sample_every_games: 5000
ladder:
  every_seconds: 900
