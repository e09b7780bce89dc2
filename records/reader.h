#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "common/error.h"
#include "records/format.h"
#include "records/formats/csv.h"
#include "records/formats/wthor.h"
#include "records/input.h"
#include "records/record.h"
#include "records/transcript.h"

namespace outflank::records {

// Reads the games or positions of a file in any format, one at a time and in constant memory.
// Every failure is an InputError that names the file, and the game and ply once there is one.
class RecordReader {
 public:
  // "-" is standard input. The extension gives the format; the content does for standard input, an unknown
  // extension and .txt, which people use for anything. `game` is for records that do not give their own.
  RecordReader(const std::filesystem::path& path, const Game& game);
  explicit RecordReader(const std::filesystem::path& path, int size = 8)
      : RecordReader(path, Game{.size = size}) {}

  // Reads bytes as it would a file of this name, without looking at the disk.
  RecordReader(Input::Bytes bytes, const std::filesystem::path& name, const Game& game);
  RecordReader(Input::Bytes bytes, const std::filesystem::path& name, int size = 8)
      : RecordReader(bytes, name, Game{.size = size}) {}

  // Once this is raised next() gives nothing, even if it was waiting on standard input.
  void stop_on(const Interrupt& interrupt);

  // From now on next() hands each bad game's error to `report`, and goes on with the game after it. A fault
  // of the whole file is still thrown.
  void skip_bad_games(std::function<void(const InputError&)> report) { report_bad_game_ = std::move(report); }

  // Nothing at the end of the file, which for an empty one is at once.
  std::optional<Record> next();

  // The file's name for messages, such as "standard input".
  [[nodiscard]] const std::string& name() const { return name_; }

  // Known after the first next().
  [[nodiscard]] std::optional<RecordFormat> format() const { return format_; }

  // Whether this is a WTHOR file with no list of its players beside it. Known after the first next().
  [[nodiscard]] bool lacks_wthor_names() const { return wthor_ && !wthor_->has_players(); }

  // Such as "games.pgn: game 3", for a message about the record that next() gave last.
  [[nodiscard]] std::string where() const;

 private:
  void begin();
  void recognise_text();
  bool read(GameBuilder& game);
  void skip_game();
  [[nodiscard]] bool holds_positions() const;
  [[nodiscard]] std::string place_in(const GameBuilder& game) const;

  Input input_;
  std::string name_;
  Position start_;
  std::optional<RecordFormat> format_;
  std::optional<std::filesystem::path> folder_;  // of a file on disk
  std::optional<WthorReader> wthor_;
  std::optional<CsvReader> csv_;
  TranscriptReader transcripts_;
  bool begun_ = false;
  bool of_no_known_kind_ = false;
  std::function<void(const InputError&)> report_bad_game_;
  const Interrupt* interrupt_ = nullptr;
  std::int64_t number_ = 0;
};

// All of a file's records at once.
std::vector<Record> read_records(const std::filesystem::path& path, const Game& game);
inline std::vector<Record> read_records(const std::filesystem::path& path, int size = 8) {
  return read_records(path, Game{.size = size});
}

}  // namespace outflank::records
