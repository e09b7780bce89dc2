outflank_library(common fmt::fmt Threads::Threads PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
