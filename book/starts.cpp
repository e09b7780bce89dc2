#include "book/starts.h"

#include <algorithm>
#include <cmath>

#include "common/thread_pool.h"

namespace outflank::book {
namespace {

class StartFinder {
 public:
  StartFinder(const Book& book, const StartOptions& options)
      : book_(book), options_(options), random_(options.seed), seen_(book.values.table.key_words()) {}

  void take_from_book() {
    records::Record line{Position(book_.game)};
    follow(line, line.start);
    for (std::size_t i = 1; i < found_.size(); ++i) std::swap(found_[i], found_[random_.below(i + 1)]);
  }

  // A batch's size does not depend on the threads, so neither does the result.
  void search_random_lines(const SearchValue& search) {
    constexpr std::size_t kBatch = 64;
    constexpr std::size_t kMostInVain = 2000;  // searches in a row
    ThreadPool pool(options_.threads);
    for (std::size_t in_vain = 0; found_.size() < options_.count && in_vain < kMostInVain;) {
      const std::vector<records::Record> lines = unseen_random_lines(kBatch);
      if (lines.empty()) return;
      std::vector<double> discs(lines.size());
      pool.run(static_cast<int>(lines.size()),
               [&](int task, int thread) { discs[task] = search(lines[task], thread); });
      for (std::size_t i = 0; i < lines.size(); ++i)
        in_vain = keep_if_level(lines[i], discs[i]) ? 0 : in_vain + 1;
    }
  }

  std::vector<records::Record> result() {
    found_.resize(std::min(found_.size(), options_.count));
    return std::move(found_);
  }

 private:
  bool is_first_sight(const Position& position) {
    const std::size_t before = seen_.size();
    return position.can_place() && seen_.insert(Canonical(position).key()) == before;
  }

  bool keep_if_level(const records::Record& line, double discs) {
    const bool is_level = std::abs(discs) <= options_.within;
    if (is_level) found_.push_back(line);
    return is_level;
  }

  void follow(records::Record& line, const Position& position) {
    for (const ValuedMove& move : book_.values.moves(position)) {
      const Position next = position.after(move.move);
      if (!is_first_sight(next)) continue;
      line.moves.push_back(move.move);
      if (line.moves.size() < options_.plies) {
        follow(line, next);
      } else {
        keep_if_level(line, move.value.discs);
      }
      line.moves.pop_back();
    }
  }

  std::vector<records::Record> unseen_random_lines(std::size_t count) {
    constexpr int kMostRepeats = 20'000;  // in a row; by then there are hardly any others
    const Position start(book_.game);
    std::vector<records::Record> lines;
    for (int repeats = 0; lines.size() < count && repeats < kMostRepeats; ++repeats) {
      records::Record line{start};
      Position position = start;
      while (line.moves.size() < options_.plies && position.can_place()) {
        const std::vector<Move> moves = position.legal_moves();
        position.play(line.moves.emplace_back(moves[random_.below(moves.size())]));
      }
      if (!is_first_sight(position)) continue;
      lines.push_back(std::move(line));
      repeats = 0;
    }
    return lines;
  }

  const Book& book_;
  StartOptions options_;
  Random random_;
  PositionMap<Move> seen_;  // only its keys are used
  std::vector<records::Record> found_;
};

}  // namespace

std::vector<records::Record> balanced_starts(const Book& book, const StartOptions& options,
                                             const SearchValue& search) {
  StartFinder finder(book, options);
  finder.take_from_book();
  if (search) finder.search_random_lines(search);
  return finder.result();
}

}  // namespace outflank::book
