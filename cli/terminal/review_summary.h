#pragma once

#include <array>
#include <string>
#include <vector>

#include "book/book.h"
#include "engine/game_reviewer.h"

namespace outflank::cli {

// The name that a seat's player goes by in a summary: the record's, or else the colour.
std::string summary_name(const records::Record& record, Seat seat);

// What the reviews of many games say of each player.
class ReviewSummary {
 public:
  // Without a book, nothing is said of where they left it. `only` is a player's name, or empty for all.
  ReviewSummary(std::shared_ptr<const book::Book> book, std::string only, int worst)
      : book_(std::move(book)), only_(std::move(only)), worst_(worst) {}

  // `number` counts from 1.
  void add(int number, const records::Record& record, const engine::GameLosses& losses);

  // The players with the most games come first.
  void print(bool json) const;

 private:
  // One move of one game.
  struct Place {
    int game;
    int ply;
    std::string move;
  };

  struct Fault : Place {
    std::string better;
    engine::MoveLoss loss;
  };

  struct BookExit : Place {
    std::string opening;
  };

  struct Player {
    std::string name;
    int games = 0;
    std::array<double, 3> lost{};  // discs, by phase
    std::vector<BookExit> exits;
    std::vector<Fault> worst;
  };

  void add_seat(int number, const records::Record& record, const engine::GameLosses& losses, Seat seat);
  void print_json(const Player& player) const;
  void print_text(const Player& player) const;

  std::shared_ptr<const book::Book> book_;
  std::string only_;
  int worst_;
  std::vector<Player> players_;
};

}  // namespace outflank::cli
