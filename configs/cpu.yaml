# 8x8 Othello in ten minutes.
search:
  first_simulations: 10
  simulations: 20
stop:
  seconds: 600
ladder:
  every_seconds: 100  # fewer ratings, with more games each
