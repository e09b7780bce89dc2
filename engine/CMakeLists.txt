outflank_library(engine outflank_mcts outflank_alphabeta outflank_book)
target_compile_definitions(outflank_engine PRIVATE OUTFLANK_VERSION="${PROJECT_VERSION}")
# With a compile command of its own, clang-tidy sees the definition too.
set_source_files_properties(protocols/gtp_server.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
