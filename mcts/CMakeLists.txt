outflank_library(mcts outflank_model PRIVATE hwy::hwy)
