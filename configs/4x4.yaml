# 4x4 Othello is a win for White. This learns to win it against every line of Black's, and repeats exactly.
game:
  size: 4
stop:
  games: 8000
selfplay:
  games_per_thread: 128
  random_plies: 8  # so that the network meets Black's bad lines too
replay:
  reuse: 3
learner:
  batch_size: 256
