outflank_library(alphabeta outflank_model PRIVATE hwy::hwy)
