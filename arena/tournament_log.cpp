#include "arena/tournament_log.h"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <utility>

#include "common/checksum.h"
#include "common/files.h"
#include "records/reader.h"
#include "records/writer.h"

namespace outflank::arena {
namespace {

constexpr const char* kLogMark = "outflank.tournament";  // its value is the format's version

std::string json_line_of(const nlohmann::json& object) {
  return object.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + '\n';
}

// All that decides the games. Models and openings stand there as checksums, since a file may be replaced.
nlohmann::json identity_of(const std::vector<engine::PlayerSpec>& players, Openings& openings,
                           const MatchOptions& options) {
  nlohmann::json identity = {{kLogMark, 1},
                             {"game", openings.game().name()},
                             {"games", options.games},
                             {"seed", options.seed},
                             {"clock", nullptr}};
  if (options.clock) identity["clock"] = {options.clock->seconds, options.clock->increment};
  std::uint32_t of_models = 0;
  for (const engine::PlayerSpec& player : players) {
    identity["players"].push_back(player.name());
    if (std::error_code ignored; std::filesystem::is_regular_file(player.model_path(), ignored))
      of_models = extend_crc32(of_models, read_file(player.model_path()));
  }
  identity["weights"] = of_models;
  constexpr int kOpeningsCompared = 32;
  std::uint32_t of_openings = 0;
  for (int i = 0; i < kOpeningsCompared; ++i)
    of_openings = extend_crc32(of_openings, openings.at(i).end().cells());
  identity["openings"] = of_openings;
  return nlohmann::json::parse(json_line_of(identity));  // as it will be read back
}

void check_is_same(const nlohmann::json& stored, const nlohmann::json& wanted, const std::string& file) {
  if (!stored.is_object() || !stored.contains(kLogMark))
    throw InputError(fmt::format("{} exists, and is not a tournament's log; choose another file", file));
  for (const char* const key :
       {kLogMark, "game", "players", "weights", "games", "seed", "openings", "clock"}) {
    if (stored.value(key, nlohmann::json()) == wanted[key]) continue;
    throw OtherTournament(
        fmt::format("{} is the log of a tournament that differs in its {}; choose another file", file,
                    key == kLogMark ? "format" : key));
  }
}

// The file is made if need be, and from then on only added to: a lock would not pass to its replacement.
PathLock lock_log(const std::filesystem::path& path) {
  const Output probe(path, Output::Mode::kAppend);
  append_to_file(path, "");
  PathLock lock(path);
  if (!lock.acquire())
    throw InputError(fmt::format("another process is playing the tournament in {}", path.string()));
  return lock;
}

}  // namespace

TournamentLog::TournamentLog(std::filesystem::path path, const std::vector<engine::PlayerSpec>& players,
                             Openings& openings, const MatchOptions& options)
    : path_(std::move(path)), lock_(lock_log(path_)), game_(openings.game()) {
  const nlohmann::json identity = identity_of(players, openings, options);
  if (std::filesystem::is_empty(path_)) {
    append_to_file(path_, json_line_of(identity));
    return;
  }
  std::ifstream stream(path_, std::ios::binary);
  std::string text;
  std::getline(stream, text);
  check_is_same(nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false), identity, path_.string());
  while (std::getline(stream, text)) {
    if (stream.eof()) unwritten_ = "\n";  // a kill cut this line short
    try {
      const nlohmann::json line = nlohmann::json::parse(text);
      logged_[line.at("match")].push_back({line.at("game"), line.at("record"), line.value("crashed", false)});
    } catch (const nlohmann::json::exception&) {
      continue;  // the game is played again
    }
  }
}

std::vector<PlayedGame> TournamentLog::take_games(int match) {
  std::vector<PlayedGame> games;
  for (const auto& [number, text, crashed] : std::exchange(logged_[match], {})) {
    std::optional<records::Record> record =
        records::RecordReader(records::Input::Bytes{text}, path_, game_).next();
    if (record && record->verdict && crashed) record->verdict->reason = records::Verdict::Reason::kForfeited;
    if (record && record->result() && number >= 0)
      games.push_back(PlayedGame::of(number, std::move(*record)));
  }
  return games;
}

void TournamentLog::add(int match, const PlayedGame& game) {
  constexpr double kSecondsBetweenFlushes = 2;
  const auto format = records::fullest_format(game_);
  nlohmann::json line = {
      {"match", match}, {"game", game.number}, {"record", records::record_text(game.record, format)}};
  if (game.record.verdict && game.record.verdict->reason == records::Verdict::Reason::kForfeited)
    line["crashed"] = true;
  unwritten_ += json_line_of(line);
  if (since_flush_.seconds() >= kSecondsBetweenFlushes) flush();
}

void TournamentLog::flush() {
  if (!unwritten_.empty()) append_to_file(path_, std::exchange(unwritten_, ""));
  since_flush_ = Stopwatch();
}

}  // namespace outflank::arena
