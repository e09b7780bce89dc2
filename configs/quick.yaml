# 8x8 Othello in two minutes. Every key that is not here is fitted to the budget; see docs/training.md.
stop:
  seconds: 120
