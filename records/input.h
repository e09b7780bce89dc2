#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "common/interrupt.h"
#include "common/system.h"
#include "records/text.h"

namespace outflank::records {

// A file, or bytes in memory, read once from the front with a little lookahead. Only one block is held at a
// time, and a pipe is waited on only for bytes that have been asked for.
class Input {
 public:
  static constexpr int kEnd = -1;

  struct Bytes {
    std::string_view content;
  };

  // "-" is standard input. Throws InputError if the file cannot be read.
  explicit Input(const std::filesystem::path& path);
  explicit Input(Bytes bytes) : buffer_(bytes.content) {}
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;

  // Once this is raised the input ends, even while it waits on a pipe or a terminal.
  void stop_on(const Interrupt& interrupt) { interrupt_ = &interrupt; }

  // Call before reading text. If a byte-order mark says that it is UTF-16 or UTF-32, all of it is read now
  // and turned into UTF-8. Returns whether it was.
  bool decode_text();

  // Turns the next `count` bytes into UTF-8, as to_utf8() does.
  void decode(std::size_t count, const std::string& charset);

  // The next `count` bytes, or all that are left. The view lasts until the next call.
  std::string_view ahead(std::size_t count);
  void skip(std::size_t count) { next_ += ahead(count).size(); }
  void skip_text(std::size_t count);  // and counts the lines

  // A byte from 0 to 255, or kEnd. Every kind of line break reads as '\n'.
  int peek(std::size_t offset = 0) {
    if (next_ + offset >= buffer_.size() && ahead(offset + 1).size() <= offset) return kEnd;
    const auto c = static_cast<unsigned char>(buffer_[next_ + offset]);
    return c == '\r' ? '\n' : c;
  }
  int get();

  // Whether this lower-case text comes next, in either case.
  bool looking_at(std::string_view text);

  // The rest of the line, without its break and cut at `limit` bytes. The view lasts until the next call.
  std::string_view rest_of_line(std::size_t limit = 4096);

  // As ahead(), but it does not wait on a pipe whose writer has sent no more yet.
  std::string_view at_hand(std::size_t count) {
    return is_stream_ ? std::string_view(buffer_).substr(next_, count) : ahead(count);
  }

  template <class Wanted>
  std::string take_while(Wanted wanted) {
    std::string text;
    while (peek() != kEnd && wanted(peek())) text += static_cast<char>(get());
    return text;
  }

  // Passes over spaces of any kind, and a comment (# % // or Markdown's ```) up to the line break.
  void skip_spaces();

  // The same, over any number of lines.
  void skip_blank_lines();

  // Up to the line break, which is left.
  void skip_line();

  // Throws InputError: "expected WHAT, not" and the text that comes next, or that the file is cut off.
  [[noreturn]] void fail_expecting(std::string_view what);

  // Whether the bytes themselves could not be read, so that there is no going on.
  [[nodiscard]] bool has_failed() const { return failed_; }

  [[nodiscard]] std::int64_t line() const { return line_; }

 private:
  bool fill();

  std::optional<ByteReader> file_;  // until it ends
  bool is_stream_ = false;
  const Interrupt* interrupt_ = nullptr;
  bool failed_ = false;
  std::string buffer_;
  std::size_t next_ = 0;
  std::int64_t line_ = 1;
};

}  // namespace outflank::records
