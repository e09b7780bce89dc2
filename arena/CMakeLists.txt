outflank_library(arena outflank_engine nlohmann_json::nlohmann_json)
# The searches do the heavy work, so this code is built for a short compile: as one file, lightly optimised.
target_compile_options(outflank_arena PRIVATE $<$<CONFIG:Release>:-O1>)
set_target_properties(outflank_arena PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
