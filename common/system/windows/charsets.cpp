#include <windows.h>

#include <algorithm>
#include <boost/locale/utf.hpp>
#include <charconv>
#include <map>

#include "common/error.h"
#include "common/system.h"
#include "common/text.h"

namespace outflank::inline common {
namespace {

// Windows numbers its charsets. 0 if this one is not known.
UINT code_page(const std::string& charset) {
  static const std::map<std::string, UINT> kNamed = {
      {"shift_jis", 932}, {"sjis", 932},     {"euc-jp", 20932},  {"euc-kr", 949},
      {"gb2312", 936},    {"gbk", 936},      {"gb18030", 54936}, {"big5", 950},
      {"koi8-r", 20866},  {"latin1", 28591}, {"us-ascii", 20127}};
  for (const auto& [prefix, first_page] :
       {std::pair<std::string_view, UINT>{"cp", 0}, {"windows-", 0}, {"iso-8859-", 28590}}) {
    if (!charset.starts_with(prefix)) continue;
    UINT number = 0;
    std::from_chars(charset.data() + prefix.size(), charset.data() + charset.size(), number);
    return number == 0 ? 0 : first_page + number;
  }
  return kNamed.contains(charset) ? kNamed.at(charset) : 0;
}

// The units of UTF-16 or UTF-32, in the order that their mark gives.
template <class Unit>
std::optional<std::basic_string<Unit>> marked_units(std::string_view bytes) {
  if (bytes.size() % sizeof(Unit) != 0) return std::nullopt;
  const bool low_byte_first = bytes.starts_with("\xff\xfe");
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const std::size_t place = low_byte_first ? i % sizeof(Unit) : sizeof(Unit) - 1 - i % sizeof(Unit);
    units[i / sizeof(Unit)] |= static_cast<Unit>(static_cast<unsigned char>(bytes[i])) << 8 * place;
  }
  if (units.starts_with(Unit{0xfeff})) units.erase(0, 1);
  return units;
}

std::optional<std::wstring> wide_units(std::string_view bytes, UINT page) {
  std::wstring units(bytes.size(), L'\0');
  units.resize(MultiByteToWideChar(page, MB_ERR_INVALID_CHARS, bytes.data(), static_cast<int>(bytes.size()),
                                   units.data(), static_cast<int>(units.size())));
  if (units.empty() && !bytes.empty()) return std::nullopt;
  // Windows reads the bytes that its pages 1250 to 1258 leave undefined as control characters.
  const auto is_control = [](wchar_t unit) { return unit >= 0x80 && unit < 0xa0; };
  if (page / 10 == 125 && std::ranges::any_of(units, is_control)) return std::nullopt;
  return units;
}

template <class Unit>
std::optional<std::string> utf8_of(const std::optional<std::basic_string<Unit>>& units) {
  namespace utf = boost::locale::utf;
  if (!units) return std::nullopt;
  std::string text;
  for (auto next = units->begin(); next != units->end();) {
    const utf::code_point point = utf::utf_traits<Unit>::decode(next, units->end());
    if (!utf::is_valid_codepoint(point)) return std::nullopt;
    utf::utf_traits<char>::encode(point, std::back_inserter(text));
  }
  return text;
}

}  // namespace

std::optional<std::string> convert_to_utf8(std::string_view bytes, const std::string& charset) {
  const std::string name = lower_case(charset);
  if (name == "utf-16") return utf8_of(marked_units<char16_t>(bytes));
  if (name == "utf-32") return utf8_of(marked_units<char32_t>(bytes));
  const UINT page = code_page(name);
  if (IsValidCodePage(page) == 0) throw InputError("the charset " + charset + " is unknown");
  return utf8_of(wide_units(bytes, page));
}

}  // namespace outflank::inline common
