outflank_library(rules outflank_common PRIVATE hwy::hwy)
