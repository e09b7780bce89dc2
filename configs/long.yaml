# 8x8 Othello in forty minutes.
stop:
  seconds: 2400
