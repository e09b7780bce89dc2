# 10x10 Othello in five minutes.
game:
  size: 10
stop:
  seconds: 300
