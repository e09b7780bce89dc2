#include "model/pretrained.h"

#ifdef OUTFLANK_PRETRAINED_FILE

// The assembler copies the file in, which takes a compiler far longer as an array.
asm(".pushsection .rodata\n"
    "outflank_pretrained_begin:\n"
    ".incbin \"" OUTFLANK_PRETRAINED_FILE
    "\"\n"
    "outflank_pretrained_end:\n"
    ".popsection");

extern "C" {
[[gnu::visibility("hidden")]] extern const char outflank_pretrained_begin[];
[[gnu::visibility("hidden")]] extern const char outflank_pretrained_end[];
}

std::string_view outflank::model::pretrained_bytes() {
  return {&outflank_pretrained_begin[0], &outflank_pretrained_end[0]};
}

#else

std::string_view outflank::model::pretrained_bytes() { return {}; }

#endif
