#include <iconv.h>

#include <cstdint>

#include "common/error.h"
#include "common/system.h"

namespace outflank::inline common {

std::optional<std::string> convert_to_utf8(std::string_view bytes, const std::string& charset) {
  std::string source(bytes);
  std::string text(4 * source.size(), '\0');
  const iconv_t converter = iconv_open("UTF-8", charset.c_str());  // NOLINT(misc-misplaced-const)
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw InputError("the charset " + charset + " is unknown");
  char* in = source.data();
  char* out = text.data();
  std::size_t in_left = source.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left > 0) return std::nullopt;
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace outflank::inline common
