# 4x4 Othello is a win for White. This learns to win it against every line of Black's, and repeats exactly.
game:
  size: 4
stop:
  games: 8000
learner:
  batch_size: 256
selfplay:
  games_per_thread: 128
