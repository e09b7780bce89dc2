# 8x8 Othello in eight hours.
stop:
  seconds: 28800
