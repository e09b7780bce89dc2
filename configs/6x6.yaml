# 6x6 Othello in ten minutes. With perfect play White wins 20-16.
game:
  size: 6
model:  # games are short, so a larger network gets enough of them
  embedding: 64
  layers: 2
search:
  first_simulations: 16
  simulations: 40
selfplay:
  random_plies: 16  # so that it also learns the positions that good play avoids
  td_lambda: 0.4
stop:
  seconds: 600
ladder:
  every_seconds: 100
