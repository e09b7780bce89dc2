#include "records/input.h"

#include <fmt/core.h>

#include <algorithm>
#include <system_error>

#include "common/error.h"
#include "records/encoding.h"

namespace outflank::records {

Input::Input(const std::filesystem::path& path) : file_(std::in_place, path), is_stream_(!file_->is_file()) {
  if (std::error_code ignored; path != "-" && std::filesystem::is_directory(path, ignored))
    throw InputError(fmt::format("cannot read {}: it is a directory", path.string()));
}

bool Input::decode_text() {
  using namespace std::string_view_literals;
  const bool is_utf32 = looking_at("\xff\xfe\0\0"sv) || looking_at("\0\0\xfe\xff"sv);
  if (!is_utf32 && !looking_at("\xff\xfe") && !looking_at("\xfe\xff")) return false;
  decode(std::string::npos, is_utf32 ? "UTF-32" : "UTF-16");
  return true;
}

void Input::decode(std::size_t count, const std::string& charset) {
  const std::string_view bytes = ahead(count);
  buffer_.replace(next_, bytes.size(), to_utf8(bytes, charset));
}

bool Input::fill() {
  constexpr double kSecondsBetweenLooks = 0.1;  // at the interrupt
  while (file_ && (interrupt_ == nullptr || !interrupt_->raised())) {
    std::optional<std::string> bytes;
    try {
      bytes = file_->read(kSecondsBetweenLooks);
    } catch (const std::system_error& error) {
      failed_ = true;
      throw InputError(error.code().message());
    }
    if (!bytes) continue;
    if (bytes->empty()) file_.reset();
    buffer_.erase(0, next_);
    next_ = 0;
    buffer_ += *bytes;
    return true;
  }
  return false;
}

std::string_view Input::ahead(std::size_t count) {
  while (buffer_.size() - next_ < count && fill()) {
  }
  return std::string_view(buffer_).substr(next_, count);
}

void Input::skip_text(std::size_t count) {
  while (count > 0 && peek() != kEnd) {
    count -= std::min<std::size_t>(count, ahead(2) == "\r\n" ? 2 : 1);
    get();
  }
}

int Input::get() {
  const int c = peek();
  if (c == kEnd) return kEnd;
  const char byte = buffer_[next_++];
  if (byte == '\r' && ahead(1) == "\n") ++next_;
  if (c == '\n') ++line_;
  return c;
}

bool Input::looking_at(std::string_view text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (to_lower(peek(i)) != static_cast<unsigned char>(text[i])) return false;
  }
  return true;
}

std::string_view Input::rest_of_line(std::size_t limit) {
  std::size_t length = 0;
  while (length < limit && peek(length) != kEnd && peek(length) != '\n') ++length;
  return ahead(length);
}

void Input::skip_spaces() {
  constexpr int kDosEndMark = 0x1a;
  while (true) {
    const int c = peek();
    if (c == ' ' || c == '\t' || c == '\f' || c == 0xa0 || c == kDosEndMark) {
      skip(1);
    } else if (c == 0xc2 && looking_at("\u00a0")) {  // no-break space
      skip(2);
    } else if (c >= 0xe2 && (looking_at("\ufeff") || looking_at("\u200b") || looking_at("\u3000"))) {
      skip(3);  // a byte-order mark, which joined files have in the middle; zero-width and wide spaces
    } else {
      if (c == '#' || c == '%' || looking_at("//") || looking_at("```")) skip_line();
      return;
    }
  }
}

void Input::skip_blank_lines() {
  for (skip_spaces(); peek() == '\n'; skip_spaces()) get();
}

void Input::skip_line() {
  while (peek() != kEnd && peek() != '\n') get();
}

void Input::fail_expecting(std::string_view what) {
  if (peek() == kEnd) throw InputError(fmt::format("the file is cut off where {} should be", what));
  const std::string_view rest = rest_of_line(32);
  throw InputError(
      fmt::format("expected {}, not {}", what, rest.empty() ? "the end of the line" : excerpt(rest)));
}

}  // namespace outflank::records
