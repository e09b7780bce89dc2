# Royal Reversi on 9x9 in fifteen minutes. For six players, add --set game.players=6.
game:
  variant: royal
  players: 3
model:  # a CPU plays a small tower's games many times faster
  blocks: 2
  channels: 16
  margin_weight: 0.5
search:
  first_simulations: 8
  simulations: 16
  considered_moves: 6
  max_weight: 0.25
  q_scale: 0.5
selfplay:
  games_per_thread: 64
  batch_size: 64
  moves_per_round: 16
  random_plies: 8
  td_lambda: 0.8
replay:
  reuse: 3
  newest: 0.4
learner:
  batch_size: 256
  rate: 0.008
  value_weight: 5
  close_focus: 0
  ownership_weight: 1
stop:
  seconds: 900
ladder:
  every_seconds: 120
