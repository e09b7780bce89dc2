outflank_library(book outflank_records)

# The BOOK `pretrained`.
embed_file(outflank_book book::pretrained_bytes ${PROJECT_SOURCE_DIR}/models/pretrained.book)
