outflank_library(records outflank_rules PRIVATE nlohmann_json::nlohmann_json)
# Many small files with the same headers compile in a third of the time as one, so helpers' names must differ.
set_target_properties(outflank_records PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
