#include "cli/flags/match_flags.h"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "arena/record_file.h"
#include "arena/tournament_log.h"
#include "common/error.h"
#include "common/progress.h"
#include "common/system.h"
#include "engine/protocols/process.h"
#include "records/reader.h"

namespace outflank::cli {
namespace {

std::optional<arena::GameClock> parse_clock(const std::string& flag, const std::string& text) {
  if (text.empty()) return std::nullopt;
  std::istringstream stream(text);
  arena::GameClock clock;
  char plus = '+';
  if (stream >> clock.seconds && !stream.eof()) stream >> plus >> clock.increment;
  if (stream && stream.eof() && plus == '+' && clock.is_valid()) return clock;
  throw InputError(fmt::format(
      "{} takes SECONDS or SECONDS+INCREMENT, above 0 and at most a day, such as 60 or 10+0.1; not '{}'",
      flag, text));
}

std::size_t hash_of(const records::Record& game, records::RecordFormat format) {
  return std::hash<std::string>()(records::record_text(game, format));
}

}  // namespace

void MatchFlags::declare(Arguments& arguments, const std::string& games_help) {
  arguments.optional("--games", games_, games_help);
  arguments.optional(
      "--clock", clock_,
      "SECONDS[+INCREMENT]: each side's time for a whole game, and what it gains after each move");
  arguments.optional("--openings", openings_file_, "Start from the games or positions of this record file");
  arguments.optional("--opening-plies", opening_plies_,
                     "The length of the built-in openings (the board's size), or where to cut the file's");
  arguments.optional("--save-games", games_file_, "Add the games to this .txt, .ggf, .sgf or .pgn file");
}

void MatchFlags::declare_opponent_clock(Arguments& arguments) {
  arguments.optional("--opponent-clock", opponent_clock_,
                     "SECONDS[+INCREMENT]: the opponents' clock, for time odds");
}

bool MatchFlags::any_given() const {
  return !(games_ + clock_ + opponent_clock_ + openings_file_ + opening_plies_ + games_file_).empty();
}

arena::MatchOptions MatchFlags::prepare(const Context& context) {
  const std::optional<int> wanted = whole_number("--games", games_, 1, 1'000'000);
  const std::optional<arena::GameClock> clock = parse_clock("--clock", clock_);
  const std::optional<arena::GameClock> opponent_clock = parse_clock("--opponent-clock", opponent_clock_);
  read_openings(context);
  const Game& game = openings_->game();
  if ((clock || opponent_clock) && game.players > 2) throw InputError("--clock needs a game for two players");
  const int games = wanted.value_or((context.default_games + game.players - 1) / game.players * game.players);
  Interrupt::from_signals();
  if (!games_file_.empty()) open_games_file(context.inputs);
  if (games % game.players != 0) {
    fmt::print(stderr, "--games is {}, so the last opening is not played from every seat\n",
               game.players == 2 ? "odd" : fmt::format("not a multiple of {}", game.players));
  }
  return {.games = games,
          .seed = context.seed,
          .threads = context.threads,
          .clock = clock,
          .opponent_clock = opponent_clock};
}

void MatchFlags::open_games_file(Inputs inputs) {
  inputs.emplace_back(openings_file_);
  const records::RecordWriter& writer = writer_.emplace(records::RecordWriter::adding_to(
      open_output(games_file_, inputs, Output::Mode::kAppend), openings_->game()));
  try {
    for (const Position& start : openings_->starts()) writer.check_holds(start);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", games_file_, error.what()));
  }
}

void MatchFlags::admit(std::vector<engine::PlayerSpec>& players) {
  const Game& game = openings_->game();
  for (engine::PlayerSpec& spec : players) {
    const bool is_opponent = &spec != &players.front();
    if (!clock_.empty() || (is_opponent && !opponent_clock_.empty())) spec = spec.for_clock();
    spec.check_plays(game);
  }
  try {
    for (const engine::PlayerSpec& spec : players) {
      if (!spec.is_external()) continue;
      const auto player = spec.make(game, 1, Interrupt::from_signals());
      for (const Position& start : openings_->starts()) player->check_start(start);
    }
  } catch (const engine::Interrupted&) {
    recorded_ = 0;  // the match will see the interrupt, and play nothing
  }
}

void MatchFlags::read_openings(const Context& context) {
  const std::optional<int> plies = whole_number("--opening-plies", opening_plies_, 0, kMaxSize * kMaxSize);
  if (openings_file_.empty()) {
    openings_ = std::make_unique<arena::Openings>(context.game.value_or(Game()), context.seed, plies);
    return;
  }
  std::vector<records::Record> records = arena::read_one_game(openings_file_, context.game);
  const std::size_t count = records.size();
  try {
    openings_ = std::make_unique<arena::Openings>(std::move(records), context.seed, plies);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", openings_file_, error.what()));
  }
  const std::size_t distinct = openings_->starts().size();
  if (distinct < count) {
    fmt::print(stderr, "{}: {} records give {} distinct openings\n", openings_file_, count, distinct);
  }
}

int MatchFlags::run(const std::function<std::string()>& play) {
  if (writer_ && games_file_ != "-") survive_closed_pipes();  // which must not cost the games
  const std::string failure = play();
  if (!failure.empty()) throw engine::EngineError(failure);
  const Interrupt& interrupt = Interrupt::from_signals();
  if (interrupt.raised() && recorded_)
    std::fputs(fmt::format("Stopped after {} finished games.\n", *recorded_).c_str(), stderr);
  return interrupt.exit_status();
}

void MatchFlags::record(const arena::MatchResult& match) {
  recorded_ = recorded_.value_or(0) + match.sample.games;
  if (!writer_) return;
  for (const arena::PlayedGame& game : match.games) {
    const auto saved = saved_before_.empty() ? saved_before_.end()
                                             : saved_before_.find(hash_of(game.record, writer_->format()));
    if (saved == saved_before_.end()) {
      writer_->write(game.record);
    } else {
      saved_before_.erase(saved);
    }
  }
  writer_->commit();
}

void MatchFlags::note_saved_games() {
  if (std::error_code ignored; !writer_ || !std::filesystem::is_regular_file(games_file_, ignored)) return;
  records::RecordReader reader(games_file_, openings_->game());
  reader.skip_bad_games([](const InputError& /*error*/) {});  // they are none of this tournament's
  while (const std::optional<records::Record> game = reader.next())
    saved_before_.insert(hash_of(*game, writer_->format()));
}

arena::TournamentResult MatchFlags::play_tournament(const std::vector<engine::PlayerSpec>& players,
                                                    arena::TournamentOptions options) {
  const std::size_t total = players.size() * (players.size() - 1) / 2 * options.match.games;
  if (options.log != nullptr && options.log->is_resumed()) note_saved_games();
  Progress progress;
  options.match.progress = [&](int games, double /*points*/) {
    progress.update(games / static_cast<double>(total), fmt::format("{} of {} games", games, total));
  };
  options.on_match = [this](const arena::MatchResult& match) { record(match); };
  return arena::play_tournament(players, *openings_, options, Interrupt::from_signals());
}

}  // namespace outflank::cli
