# 8x8 Othello in ten minutes.
search:
  simulations: 64
stop:
  seconds: 600
ladder:
  every_seconds: 100  # fewer ratings, with more games each
