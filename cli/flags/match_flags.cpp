#include "cli/flags/match_flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "arena/record_file.h"
#include "common/error.h"

namespace outflank::cli {

void MatchFlags::declare(Arguments& arguments, const std::string& games_help) {
  arguments.optional("--games", games_, games_help);
  arguments.optional("--openings", openings_file_, "Start from the games or positions of this record file");
  arguments.optional("--opening-plies", opening_plies_,
                     "The length of the built-in openings (the board's size), or where to cut the file's");
  arguments.optional("--save-games", games_file_, "Write the games to this .txt, .ggf, .sgf or .pgn file");
}

bool MatchFlags::any_given() const {
  return !(games_ + openings_file_ + opening_plies_ + games_file_).empty();
}

arena::MatchOptions MatchFlags::prepare(const PlayerFlags& flags,
                                        const std::vector<engine::PlayerSpec>& players, int default_games) {
  const std::optional<int> wanted = whole_number("--games", games_, 1, 1'000'000);
  read_openings(flags);
  const Game& game = openings_->game();
  const int games = wanted.value_or((default_games + game.players - 1) / game.players * game.players);
  for (const engine::PlayerSpec& spec : players) spec.check_plays(game);
  const Interrupt& interrupt = Interrupt::from_signals();
  if (!games_file_.empty()) {
    std::error_code ignored;
    if (std::filesystem::equivalent(games_file_, openings_file_, ignored)) {
      throw InputError(fmt::format("{}: --save-games would overwrite the openings", games_file_));
    }
    writer_.emplace(games_file_);
    try {
      for (const Position& start : openings_->starts()) writer_->check_holds(start);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", games_file_, error.what()));
    }
  }
  try {
    for (const engine::PlayerSpec& spec : players) {
      if (!spec.is_external()) continue;
      const auto player = spec.make(game, 1, interrupt);
      for (const Position& start : openings_->starts()) player->check_start(start);
    }
  } catch (const engine::Interrupted&) {
    return {.games = games};  // the match will see the interrupt, and play nothing
  }
  if (games % game.players != 0) {
    fmt::print(stderr, "--games is {}, so the last opening is not played from every seat\n",
               game.players == 2 ? "odd" : fmt::format("not a multiple of {}", game.players));
  }
  return {.games = games, .seed = flags.seed(), .threads = flags.threads()};
}

void MatchFlags::read_openings(const PlayerFlags& flags) {
  const std::optional<int> plies = whole_number("--opening-plies", opening_plies_, 0, kMaxSize * kMaxSize);
  if (openings_file_.empty()) {
    openings_ = std::make_unique<arena::Openings>(flags.game(), flags.seed(), plies);
    return;
  }
  std::vector<records::Record> records = arena::read_one_game(openings_file_, flags.fixed_game());
  const std::size_t count = records.size();
  try {
    openings_ = std::make_unique<arena::Openings>(std::move(records), flags.seed(), plies);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", openings_file_, error.what()));
  }
  const std::size_t distinct = openings_->starts().size();
  if (distinct < count) {
    fmt::print(stderr, "{}: {} records give {} distinct openings\n", openings_file_, count, distinct);
  }
}

void MatchFlags::record(const arena::MatchResult& match) {
  recorded_ += match.sample.games;
  if (!writer_) return;
  for (const arena::PlayedGame& game : match.games) writer_->write(game.record);
}

int MatchFlags::finish(const std::string& failure) {
  if (writer_ && recorded_ > 0) writer_->commit();
  if (!failure.empty()) throw engine::EngineError(failure);
  const Interrupt& interrupt = Interrupt::from_signals();
  if (interrupt.raised()) fmt::print(stderr, "Stopped after {} finished games.\n", recorded_);
  return interrupt.exit_status();
}

}  // namespace outflank::cli
