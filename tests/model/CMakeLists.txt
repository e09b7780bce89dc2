if(OUTFLANK_TORCH)
  outflank_tests(model outflank_torch outflank_selfplay hwy::hwy)
endif()
