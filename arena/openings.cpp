#include "arena/openings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "common/error.h"
#include "engine/players/baseline_player.h"

namespace outflank::arena {
namespace {

constexpr int kCandidates = 4;
constexpr int kTriesForUnseen = 300;

// The large boards have many more moves to search, and so early are hardly ever lopsided.
int judge_depth(const Game& game) { return game.size <= 8 && !game.traits().has_line_choice ? 4 : 2; }

int usual_plies(const Game& game) { return game.size + game.traits().centre_plies; }

// With two seats a wipe-out ends the game. With more, it would leave one seat nothing to play for.
bool has_lost_a_seat(const Position& position) {
  for (Seat seat = 0; position.traits().has_many_seats && seat < position.players(); ++seat) {
    if (position.discs(seat) == 0) return true;
  }
  return false;
}

}  // namespace

Openings::Openings(const Game& game, std::uint64_t seed, std::optional<int> plies)
    : game_(game), plies_(plies.value_or(usual_plies(game))), random_(seed) {
  judge_ = engine::baseline_player({.depth = judge_depth(game)}, never_);
  generate_one();
  if (lines_.empty())
    throw InputError(
        fmt::format("no opening of {1} plies leaves a move to play on {0}x{0}", game.size, plies_));
}

Openings::Openings(std::vector<records::Record> records, std::uint64_t seed, std::optional<int> plies)
    : game_(records.front().start.game()), random_(seed) {
  const auto is_finished_game = [](const records::Record& game) {
    return !game.moves.empty() && game.end().is_over();
  };
  if (!plies && std::ranges::any_of(records, is_finished_game)) plies = usual_plies(game_);
  for (records::Record& record : records) {
    if (plies && record.moves.size() > *plies) record.moves.resize(*plies);
    const Position end = record.end();
    if (end.is_over() || !seen_.insert(end.canonical()).second) continue;
    lines_.push_back({.start = record.start, .moves = std::move(record.moves)});
  }
  if (lines_.empty()) throw InputError("none of the openings leaves a move to play");
  for (std::size_t i = 1; i < lines_.size(); ++i) std::swap(lines_[i], lines_[random_.below(i + 1)]);
}

records::Record Openings::at(int number) {
  const std::scoped_lock lock(mutex_);
  while (judge_ && number >= lines_.size()) generate_one();
  return lines_[number % lines_.size()];
}

std::vector<Position> Openings::starts() const {
  std::vector<Position> positions(lines_.size());
  std::ranges::transform(lines_, positions.begin(), &records::Record::start);
  return positions;
}

std::optional<engine::LiveGame> Openings::unseen_random_line() {
  for (int attempt = 0; attempt < kTriesForUnseen; ++attempt) {
    engine::LiveGame live{Position(game_)};
    for (int ply = 0; ply < plies_ && !live.position().is_over(); ++ply) {
      const std::vector<Move> moves = live.position().legal_moves();
      live.play(moves.empty() ? kPass : moves[random_.below(moves.size())]);
    }
    const Position& end = live.position();
    if (end.can_place() && !has_lost_a_seat(end) && seen_.insert(end.canonical()).second) return live;
  }
  return std::nullopt;
}

void Openings::generate_one() {
  std::optional<records::Record> best;
  double least = std::numeric_limits<double>::infinity();
  for (int candidate = 0; candidate < kCandidates; ++candidate) {
    const std::optional<engine::LiveGame> line = unseen_random_line();
    if (!line) break;
    const double imbalance = std::abs(judge_->decide_one(*line, 0).choice().margin());
    if (imbalance >= least) continue;
    least = imbalance;
    best = line->record();
  }
  if (best) {
    lines_.push_back(std::move(*best));
  } else {
    judge_.reset();
  }
}

}  // namespace outflank::arena
