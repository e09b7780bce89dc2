outflank_library(mcts outflank_rules PRIVATE hwy::hwy)
