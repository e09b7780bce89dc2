outflank_library(dataset outflank_selfplay outflank_arena)
# It runs only at the start of a run, but is fully optimised: self-play may be linked with its copies of the rules.
set_target_properties(outflank_dataset PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
