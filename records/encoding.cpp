#include "records/encoding.h"

#include <fmt/core.h>

#include <boost/locale/utf.hpp>
#include <optional>
#include <utility>

#include "common/error.h"
#include "common/system.h"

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
  if (is_utf8(bytes)) return std::string(bytes);
  if (std::optional<std::string> text = convert_to_utf8(bytes, charset)) return std::move(*text);
  throw InputError(fmt::format("the text is not valid {}; save it as UTF-8", charset));
}

}  // namespace outflank::records
