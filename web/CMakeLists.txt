# The writer of the page. wasm/ is a project of its own, which scripts/web builds with Emscripten.
outflank_library(web outflank_engine PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB EXCEPT "^wasm/")
skip_link_time_optimisation(outflank_web)
