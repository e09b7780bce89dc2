outflank_library(dataset outflank_selfplay outflank_arena)
# It runs once, at the start of a run, so it is built for a short compile.
target_compile_options(outflank_dataset PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(outflank_dataset PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
