#include "records/formats/wthor.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/error.h"
#include "common/files.h"
#include "records/encoding.h"

namespace outflank::records {
namespace {

constexpr std::size_t kHeaderBytes = 16;
constexpr std::size_t kGameBytes = 68;
constexpr std::size_t kMovesOffset = 8;

std::uint32_t little_endian(std::string_view bytes, std::size_t offset, std::size_t count) {
  std::uint32_t value = 0;
  while (count-- > 0) value = value << 8 | static_cast<unsigned char>(bytes[offset + count]);
  return value;
}

std::vector<std::string> read_names(const std::filesystem::path& path, std::size_t width) {
  const std::string bytes = read_file(path);
  const std::size_t count = bytes.size() < kHeaderBytes ? 0 : little_endian(bytes, 8, 2);
  if (bytes.size() < kHeaderBytes + count * width) throw InputError(path.string() + " is cut off");
  std::vector<std::string> names;
  for (std::size_t index = 0; index < count; ++index) {
    const std::string field = bytes.substr(kHeaderBytes + index * width, width);
    names.push_back(clean_name(to_utf8(trimmed(field.substr(0, field.find('\0'))), "ISO-8859-1")));
  }
  return names;
}

// A list that is older than the games lacks their newest names.
std::string name_at(const std::vector<std::string>& names, std::size_t index) {
  return index < names.size() ? names[index] : "";
}

}  // namespace

bool WthorReader::recognises(Input& input) {
  // The century of the file's date, and later a count of names that is zero.
  const int century = input.peek();
  return (century == 19 || century == 20 || century == 0) && input.peek(7) == 0 && input.peek(8) == 0 &&
         input.peek(9) == 0;
}

WthorReader::WthorReader(Input& input) {
  const std::string header(input.ahead(kHeaderBytes));
  if (header.size() < kHeaderBytes) throw InputError("the file is cut off inside its header");
  input.skip(kHeaderBytes);
  if (header[12] == 10) throw InputError("WTHOR files of 10x10 games are not supported");
  if (header[12] != 0 && header[12] != 8) throw InputError("this is not a WTHOR file of games");
  if (header[13] == 1) throw InputError("this WTHOR file holds puzzles, not games");
  games_ = little_endian(header, 4, 4);
  year_ = little_endian(header, 10, 2);
}

void WthorReader::load_names(const std::filesystem::path& folder) {
  std::error_code unlisted;  // names are optional
  for (const auto& entry : std::filesystem::directory_iterator(folder, unlisted)) {
    const std::string name = lower_case(entry.path().filename().string());
    if (name == "wthor.jou" || name == "wth.jou") players_ = read_names(entry.path(), 20);
    if (name == "wthor.trn" || name == "wth.trn") tournaments_ = read_names(entry.path(), 26);
  }
}

bool WthorReader::read(Input& input, GameBuilder& game) {
  const std::string bytes(input.ahead(kGameBytes));
  input.skip(kGameBytes);
  if (games_read_ == games_) {
    if (bytes.empty()) return false;
    throw InputError(fmt::format("the file goes on after the {} games that its header counts", games_));
  }
  ++games_read_;

  game.start_from(Position(8));
  bool padding = false;
  for (const unsigned char code : bytes.substr(std::min(kMovesOffset, bytes.size()))) {
    const int row = code / 10;
    const int column = code % 10;
    if (code == 0) {
      padding = true;
    } else if (padding) {
      throw InputError("the moves go on after a gap");
    } else if (row < 1 || row > 8 || column < 1 || column > 8) {
      throw InputError(fmt::format("{} is not a square's code", code));
    } else {
      game.play((row - 1) * 8 + column - 1);
    }
  }
  if (bytes.size() < kGameBytes) {
    throw InputError(fmt::format("the file is cut off; its header counts {} games", games_));
  }

  Record& record = game.record();
  record.event = name_at(tournaments_, little_endian(bytes, 0, 2));
  record.black = name_at(players_, little_endian(bytes, 2, 2));
  record.white = name_at(players_, little_endian(bytes, 4, 2));
  if (year_ != 0) record.date = std::to_string(year_);
  record.verdict = Verdict{2 * static_cast<int>(little_endian(bytes, 6, 1)) - 64};
  return true;
}

}  // namespace outflank::records
