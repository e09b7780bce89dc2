# 8x8 Othello in forty minutes. A longer run can afford a deeper search for its targets.
search:
  first_simulations: 24
  simulations: 56
stop:
  seconds: 2400
ladder:
  every_seconds: 120
