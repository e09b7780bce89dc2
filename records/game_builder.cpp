#include "records/game_builder.h"

#include <fmt/core.h>

#include <cstdlib>

#include "common/error.h"
#include "records/text.h"

namespace outflank::records {

void GameBuilder::start_from(const Position& start) {
  if (!record_.moves.empty()) throw InputError("the board is set up again after the first move");
  record_.start = position_ = start;
}

void GameBuilder::play(Move move, Seat seat) {
  if (!position_.can_place()) {
    if (position_.is_over()) {
      if (move == kPass) return;
      throw InputError(fmt::format("{} comes after the end of the game", move_name(move, size())));
    }
    while (move != kPass && seat != position_.to_move() && position_.must_pass()) play(kPass);
  }
  if (seat != kNobody && seat != position_.to_move()) {
    throw InputError(fmt::format("{} plays {}, but it is {}'s turn", seat_name(seat), move_name(move, size()),
                                 seat_name(position_.to_move())));
  }
  move = position_.plain(move);
  position_.play(move);
  record_.moves.push_back(move);
}

void GameBuilder::play(std::string_view name, Seat seat, const MoveAnnotation& annotation) {
  const std::optional<Move> move = parse_move(name, size());
  if (!move && parse_move(name.substr(0, name.find(':')), size()))
    throw InputError(fmt::format("{} does not name lines as e4:n+se does", excerpt(name)));
  if (!move) throw InputError(fmt::format("{0} is not a square of the {1}x{1} board", excerpt(name), size()));
  const std::size_t before = record_.moves.size();
  play(*move, seat);
  if (record_.moves.size() > before) record_.annotate(record_.moves.size() - 1, annotation);
}

bool GameBuilder::can_play(std::string_view name) const {
  const std::optional<Move> move = parse_move(name, size());
  if (!move) return false;
  if (*move == kPass) return !position_.can_place();
  Position position = position_;
  while (position.must_pass()) position.play(kPass);
  return position.is_legal(position.plain(*move));
}

Record GameBuilder::finish() {
  while (!record_.moves.empty() && record_.moves.back() == kPass) record_.moves.pop_back();
  std::vector<MoveAnnotation>& annotations = record_.annotations;
  while (annotations.size() > record_.moves.size() ||
         (!annotations.empty() && annotations.back() == MoveAnnotation{})) {
    annotations.pop_back();
  }
  if (std::optional<Verdict>& verdict = record_.verdict) {
    verdict = Verdict::stated(verdict->margin, verdict->reason, squares());
    if (verdict->reason == Verdict::Reason::kUnstated && position_.is_over()) {
      verdict.reset();
    } else if (std::abs(verdict->margin) > squares()) {
      throw InputError(fmt::format("the result is a margin of {:+}, on a board of {} squares",
                                   verdict->margin, squares()));
    }
  }
  return std::move(record_);
}

}  // namespace outflank::records
