outflank_library(records outflank_rules PRIVATE nlohmann_json::nlohmann_json)
