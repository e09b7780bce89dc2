# An 8x8 player in two minutes.
stop:
  seconds: 120
