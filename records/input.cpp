#include "records/input.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "common/error.h"

namespace outflank::records {

Input::Input(const std::filesystem::path& path) {
  std::error_code ignored;
  if (path != "-" && std::filesystem::is_directory(path, ignored)) {
    throw InputError(fmt::format("cannot read {}: it is a directory", path.string()));
  }
  descriptor_ =
      path == "-" ? ::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor_ < 0)
    throw InputError(fmt::format("cannot read {}: {}", path.string(), std::strerror(errno)));
  is_stream_ = ::lseek(descriptor_, 0, SEEK_CUR) < 0;
}

Input::~Input() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void Input::decode_text() {
  const char* charset = nullptr;
  if (peek(0) == 0xff && peek(1) == 0xfe) {
    charset = peek(2) == 0 && peek(3) == 0 ? "UTF-32LE" : "UTF-16LE";
  } else if (peek(0) == 0) {
    charset = peek(1) == 0 ? "UTF-32BE" : "UTF-16BE";
  } else if (peek(0) == 0xfe && peek(1) == 0xff) {
    charset = "UTF-16BE";
  } else if (peek(1) == 0) {  // without a mark: every format begins with an ASCII character
    charset = "UTF-16LE";
  } else {
    return;
  }
  decoder_.emplace(charset);
  const std::string bytes = buffer_.substr(next_);
  buffer_.resize(next_);
  append(bytes);
}

void Input::append(std::string_view bytes) {
  if (decoder_) {
    undecodable_ = !decoder_->decode(bytes, buffer_);
  } else {
    buffer_ += bytes;
  }
}

void Input::fail(const std::string& message) {
  failed_ = true;
  throw InputError(message);
}

bool Input::fill() {
  if (undecodable_) fail("the text is not valid Unicode");
  while (descriptor_ >= 0) {
    if (interrupt_ != nullptr) {
      if (interrupt_->raised()) return false;
      pollfd waiting{descriptor_, POLLIN, 0};
      if (::poll(&waiting, 1, 100) <= 0) continue;
    }
    std::array<char, 1 << 16> block;
    const ssize_t count = ::read(descriptor_, block.data(), block.size());
    if (count > 0) {
      buffer_.erase(0, next_);
      next_ = 0;
      append({block.data(), static_cast<std::size_t>(count)});
      return true;
    }
    if (count == 0) {
      ::close(descriptor_);
      descriptor_ = -1;
    } else if (errno != EINTR) {
      fail(std::strerror(errno));
    }
  }
  if (decoder_ && decoder_->has_leftover() && next_ == buffer_.size()) {
    fail("the file is cut off inside a character");
  }
  return false;
}

std::string_view Input::ahead(std::size_t count) {
  while (buffer_.size() - next_ < count && fill()) {
  }
  return std::string_view(buffer_).substr(next_, count);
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
      if (c == '#' || c == '%' || looking_at("//")) skip_line();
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
