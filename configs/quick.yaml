# 8x8 Othello in two minutes. Every key that is not here has its default; see docs/config.md.
stop:
  seconds: 120
