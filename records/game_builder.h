#pragma once

#include <optional>
#include <string_view>

#include "records/record.h"

namespace outflank::records {

// Makes a Record from moves as files write them. Every format goes through this, so they all check moves and
// treat passes alike. After an error, ply() says where it was.
class GameBuilder {
 public:
  // `start` is for a game that does not give its own.
  explicit GameBuilder(const Position& start) { start_from(start); }
  explicit GameBuilder(int size) : GameBuilder(Position(size)) {}

  // Only before the first move.
  void start_from(const Position& start);

  // A forced pass may be left out, and passes after the end are ignored. `seat` is the mover, if the file
  // names one. Throws InputError for a move that is not legal.
  void play(Move move, Seat seat = kNobody);

  // The same for a move's name, such as "f5" or "PA".
  void play(std::string_view name, Seat seat = kNobody, const MoveAnnotation& annotation = {});

  // Whether play() would take this move.
  [[nodiscard]] bool can_play(std::string_view name) const;

  [[nodiscard]] const Position& position() const { return position_; }
  [[nodiscard]] int size() const { return position_.size(); }
  [[nodiscard]] int squares() const { return size() * size(); }

  // The number of the next move, from 1. Passes count, written or not.
  [[nodiscard]] int ply() const { return static_cast<int>(record_.moves.size()) + 1; }

  // For the fields other than the start and the moves.
  Record& record() { return record_; }

  // After this, a reader that skips the game for an error has nothing more of it to pass over.
  void mark_text_read() { is_text_read_ = true; }
  [[nodiscard]] bool is_text_read() const { return is_text_read_; }

  // Drops any last passes, and a verdict that the finished board makes needless. Throws InputError for one
  // that no board could give.
  Record finish();

 private:
  Record record_;
  Position position_;
  bool is_text_read_ = false;
};

}  // namespace outflank::records
