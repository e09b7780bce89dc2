# The original Reversi on 8x8, with its limit of 32 discs a player, in two minutes.
game:
  variant: reversi
stop:
  seconds: 120
