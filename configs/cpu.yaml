# 8x8 Othello in ten minutes.
search:
  simulations: 64
stop:
  seconds: 600
