#include "arena/openings.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "arena/built_in.h"
#include "common/error.h"

namespace outflank {
namespace {

constexpr int kCandidates = 4;
constexpr int kTriesForUnseen = 300;

// The large boards have many more moves to search, and so early are hardly ever lopsided.
int judge_depth(int size) { return size <= 8 ? 4 : 2; }

}  // namespace

Openings::Openings(int size, std::uint64_t seed, std::optional<int> plies)
    : size_(size), plies_(plies.value_or(size)), random_(seed) {
  judge_ = alphabeta_player({.depth = judge_depth(size)}, never_);
  generate_one();
  if (lines_.empty())
    throw InputError(fmt::format("no opening of {1} plies leaves a move to play on {0}x{0}", size, plies_));
}

Openings::Openings(std::vector<Record> records, std::uint64_t seed, std::optional<int> plies)
    : size_(records.front().start.size()), random_(seed) {
  const auto is_finished_game = [](const Record& game) {
    return !game.moves.empty() && game.end().is_over();
  };
  if (!plies && std::ranges::any_of(records, is_finished_game)) plies = size_;
  for (Record& record : records) {
    if (plies && record.moves.size() > *plies) record.moves.resize(*plies);
    const Position end = record.end();
    if (end.is_over() || !seen_.insert(end.canonical()).second) continue;
    lines_.push_back({.start = record.start, .moves = std::move(record.moves)});
  }
  if (lines_.empty()) throw InputError("none of the openings leaves a move to play");
  for (std::size_t i = 1; i < lines_.size(); ++i) std::swap(lines_[i], lines_[random_.below(i + 1)]);
}

Record Openings::at(int number) {
  const std::scoped_lock lock(mutex_);
  while (judge_ && number >= lines_.size()) generate_one();
  return lines_[number % lines_.size()];
}

std::vector<Position> Openings::starts() const {
  std::vector<Position> positions(lines_.size());
  std::ranges::transform(lines_, positions.begin(), &Record::start);
  return positions;
}

std::optional<Table> Openings::unseen_random_line() {
  for (int attempt = 0; attempt < kTriesForUnseen; ++attempt) {
    Table table{Position(size_)};
    for (int ply = 0; ply < plies_ && !table.position().is_over(); ++ply) {
      const std::vector<Move> moves = table.position().legal_moves();
      table.play(moves.empty() ? kPass : moves[random_.below(moves.size())]);
    }
    if (table.position().can_place() && seen_.insert(table.position().canonical()).second) return table;
  }
  return std::nullopt;
}

void Openings::generate_one() {
  std::optional<Record> best;
  double least = std::numeric_limits<double>::infinity();
  for (int candidate = 0; candidate < kCandidates; ++candidate) {
    const std::optional<Table> line = unseen_random_line();
    if (!line) break;
    const double imbalance = std::abs(expected_margin(judge_->decide_one(*line, 0)));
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

}  // namespace outflank
