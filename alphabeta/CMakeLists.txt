outflank_library(alphabeta outflank_rules PRIVATE hwy::hwy)
