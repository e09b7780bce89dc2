# 6x6 Othello in ten minutes. With perfect play White wins 20-16.
game:
  size: 6
search:
  simulations: 64
selfplay:
  random_plies: 16  # so that it also learns the positions that good play avoids
stop:
  seconds: 600
