outflank_library(mcts outflank_rules)
