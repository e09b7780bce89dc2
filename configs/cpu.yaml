# 8x8 Othello in ten minutes.
stop:
  seconds: 600
