# 8x8 Othello in forty minutes. A longer run can afford a deeper search for its targets, and a longer window.
search:
  first_simulations: 14
  simulations: 28
replay:
  max_positions: 12_000_000  # 1.3 GB
stop:
  seconds: 2400
checkpoint:
  every_seconds: 120
ladder:
  every_seconds: 120
