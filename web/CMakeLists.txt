# The writer of the page. wasm/ is a project of its own, which scripts/web builds with Emscripten.
outflank_library(web outflank_engine PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB EXCEPT "^wasm/")
target_compile_options(outflank_web PRIVATE $<$<CONFIG:Release>:-O1>)
target_compile_definitions(outflank_web PRIVATE OUTFLANK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
