#include "arena/scoresheet.h"

#include <algorithm>

namespace outflank::arena {
namespace {

// The same text for a game and its seven images.
std::string game_key(const records::Record& game) {
  std::string least;
  for (int symmetry = 0; symmetry < kSymmetries; ++symmetry) {
    std::string key = game.start.transformed(symmetry).cells() + seat_name(game.start.to_move());
    for (const Move move : game.moves) {
      if (move != kPass) key += std::to_string(transform(move, symmetry, game.start.size())) + ' ';
    }
    if (symmetry == 0 || key < least) least = key;
  }
  return least;
}

}  // namespace

void Scoresheet::add(PlayedGame game) {
  points_ += game.points();
  const int number = game.number;
  waiting_.emplace(number, std::move(game));
  for (int pair = static_cast<int>(pairs_.size()); !decided_ && is_complete(pair); ++pair) {
    count_pair(pair);
    if (!sprt_) continue;
    sprt_->add(pairs_.back());
    decided_ = sprt_->verdict() != Sprt::Verdict::kUndecided;
  }
}

bool Scoresheet::is_complete(int pair) const {
  return std::distance(waiting_.lower_bound(seats_ * pair), waiting_.lower_bound(seats_ * (pair + 1))) ==
         seats_;
}

void Scoresheet::count_pair(int pair) {
  PairResult result{.games = 0};
  std::vector<int> identity;
  for (int number = seats_ * pair; number < seats_ * (pair + 1); ++number) {
    auto node = waiting_.extract(number);
    if (node.empty()) continue;
    const PlayedGame& game = in_order_.emplace_back(std::move(node.mapped()));
    identity.push_back(distinct_games_.emplace(game_key(game.record), distinct_games_.size()).first->second);
    result.points += game.points();
    ++result.games;
  }
  result.repeat = !distinct_pairs_.insert(identity).second;
  pairs_.push_back(result);
}

MatchResult Scoresheet::close() {
  while (!decided_ && !waiting_.empty()) count_pair(waiting_.begin()->first / seats_);
  MatchResult result{.games = std::move(in_order_),
                     .distinct_games = static_cast<int>(distinct_games_.size()),
                     .sample = sample_of(pairs_),
                     .sprt = sprt_,
                     .seats = seats_};
  int scored = 0;
  for (const PlayedGame& game : result.games) {
    using enum records::Verdict::Reason;
    ++(game.margin > 0 ? result.wins : game.margin < 0 ? result.losses : result.draws);
    if (const auto& verdict = game.record.verdict) {
      auto& losses = verdict->reason == kTimedOut    ? result.time_losses
                     : verdict->reason == kForfeited ? result.crashes
                                                     : result.resignations;
      ++losses[game.margin < 0 ? 0 : 1];
    } else {
      result.mean_margin += game.margin;
      ++scored;
    }
  }
  result.mean_margin /= std::max(1, scored);
  return result;
}

}  // namespace outflank::arena
