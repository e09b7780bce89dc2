#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "common/interrupt.h"
#include "common/system.h"

namespace outflank::engine {

// Lines from a pipe, a terminal or a file, in bounded memory.
class LineReader {
 public:
  static constexpr std::size_t kLongestLine = 65'536;  // bytes; the GGF of a 16x16 game takes about 5,000

  struct Line {
    std::string text;       // without its line break
    bool too_long = false;  // then `text` is only its start, and the rest will be skipped
  };

  explicit LineReader(int descriptor) : input_(descriptor) {}

  // Waits for a line. Gives nothing at the end of the input, or once the interrupt is raised.
  std::optional<Line> next(const Interrupt& interrupt = Interrupt());

  // Whether a whole line that starts with this lower-case word has come, and is yet to be taken. Never waits.
  bool has_waiting(std::string_view word);

  // Whether next() has anything to take, the end of the input included. Never waits.
  bool has_input();

 private:
  void receive(double seconds);

  ByteReader input_;
  std::string received_;
  bool skipping_ = false;
  bool ended_ = false;
};

}  // namespace outflank::engine
