# 8x8 Othello in forty minutes. A longer run can afford a deeper search for its targets.
search:
  first_simulations: 32
  simulations: 96
stop:
  seconds: 2400
ladder:
  every_seconds: 120
