outflank_library(training outflank_selfplay outflank_model outflank_arena outflank_records
  PRIVATE spdlog::spdlog nlohmann_json::nlohmann_json)
# The work is done in the libraries that this one calls, so it is built for a short compile.
target_compile_options(outflank_training PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(outflank_training PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
