#include "engine/protocols/line_reader.h"

#include <algorithm>
#include <system_error>

#include "common/text.h"

namespace outflank::engine {

std::optional<LineReader::Line> LineReader::next(const Interrupt& interrupt) {
  constexpr double kPatienceSeconds = 0.2;  // a signal may go to another thread, and leave this one asleep
  while (!interrupt.raised()) {
    const std::size_t length = std::min(received_.find('\n'), received_.size());
    const bool whole = length < received_.size();
    if (whole || length > kLongestLine || (ended_ && length > 0)) {
      Line line{received_.substr(0, std::min(length, kLongestLine)), length > kLongestLine};
      received_.erase(0, length + 1);
      const bool is_rest_of_long_line = skipping_;
      skipping_ = !whole;
      if (!is_rest_of_long_line) return line;
    } else if (ended_) {
      break;
    } else {
      receive(kPatienceSeconds);
    }
  }
  return std::nullopt;
}

bool LineReader::has_waiting(std::string_view word) {
  if (!ended_ && received_.size() <= 2 * kLongestLine) receive(0);
  for (std::size_t start = 0, end = 0; (end = received_.find('\n', start)) != std::string::npos;
       start = end + 1) {
    const std::vector<std::string> words = words_of(std::string_view(received_).substr(start, end - start));
    if (!words.empty() && lower_case(words[0]) == word) return true;
  }
  return false;
}

bool LineReader::has_input() {
  if (!ended_ && received_.empty()) receive(0);
  return ended_ || !received_.empty();
}

void LineReader::receive(double seconds) {
  try {
    const std::optional<std::string> bytes = input_.read(seconds);
    received_ += bytes.value_or("");
    ended_ = bytes && bytes->empty();
  } catch (const std::system_error&) {  // the terminal has gone
    ended_ = true;
  }
}

}  // namespace outflank::engine
