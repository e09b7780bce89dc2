#include "records/encoding.h"

#include <fmt/core.h>
#include <iconv.h>

#include <boost/locale/utf.hpp>
#include <cstdint>

#include "common/error.h"

namespace outflank::records {
namespace {

bool is_utf8(std::string_view bytes) {
  namespace utf = boost::locale::utf;
  for (auto next = bytes.begin(); next != bytes.end();) {
    if (!utf::is_valid_codepoint(utf::utf_traits<char>::decode(next, bytes.end()))) return false;
  }
  return true;
}

}  // namespace

std::string to_utf8(std::string_view bytes, const std::string& charset) {
  std::string source(bytes);
  if (is_utf8(source)) return source;
  const iconv_t converter = iconv_open("UTF-8", charset.c_str());  // NOLINT(misc-misplaced-const)
  if (reinterpret_cast<std::intptr_t>(converter) == -1)
    throw InputError(fmt::format("the charset {} is unknown", charset));
  std::string text(4 * source.size(), '\0');
  char* in = source.data();
  char* out = text.data();
  std::size_t in_left = source.size();
  std::size_t out_left = text.size();
  iconv(converter, &in, &in_left, &out, &out_left);
  iconv_close(converter);
  if (in_left > 0) throw InputError(fmt::format("the text is not valid {}; save it as UTF-8", charset));
  text.resize(text.size() - out_left);
  return text;
}

}  // namespace outflank::records
