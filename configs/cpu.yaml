# 8x8 Othello in ten minutes.
search:
  first_simulations: 16
  simulations: 36
stop:
  seconds: 600
ladder:
  every_seconds: 100  # fewer ratings, with more games each
