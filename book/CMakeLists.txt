outflank_library(book outflank_records)
set_target_properties(outflank_book PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

# The BOOK `pretrained`.
embed_file(outflank_book book::pretrained_bytes ${PROJECT_SOURCE_DIR}/models/pretrained.book)
