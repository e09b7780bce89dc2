#include "book/growth.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <queue>

#include "common/thread_pool.h"

namespace outflank::book {
namespace {

// People and match runners choose their first moves for variety, so even a narrow book needs them all. A loss
// there is counted in plies.
constexpr int kFreelyChosenPlies = 4;
constexpr double kPliesPerFreelyLostDisc = 0.25;

// Dijkstra's search for the cheapest ways out of the book.
class ExitFinder {
 public:
  ExitFinder(const Book& book, double ply_cost)
      : values_(book.values),
        start_(book.game),
        ply_cost_(ply_cost),
        is_proved_(values_.value(start_).value_or(Value()).exact),
        visited_(values_.positions()),
        exit_keys_(values_.table.key_words()) {}

  std::vector<records::Record> find(std::size_t count) {
    visit({0, kNoStep, kPass});
    while (!queue_.empty() && exits_.size() < count) {
      const Step step = queue_.top();
      queue_.pop();
      visit(step);
    }
    return std::move(exits_);
  }

 private:
  static constexpr int kNoStep = -1;

  // The last move of a line. A step with kPass stays where the one before it ended.
  struct Step {
    float cost;  // of the whole line
    int before;  // in taken_
    Move move;

    friend auto operator<=>(const Step&, const Step&) = default;
  };

  [[nodiscard]] records::Record line_to(const Step& last, Position& end) const {
    std::vector<Move> backwards;
    for (Step step = last; step.before != kNoStep; step = taken_[step.before]) backwards.push_back(step.move);
    records::Record line{start_};
    end = start_;
    const auto play = [&](Move move) { end.play(line.moves.emplace_back(move)); };
    for (; !backwards.empty(); backwards.pop_back()) {
      if (backwards.back() != kPass) play(backwards.back());
      if (end.must_pass()) play(kPass);
    }
    return line;
  }

  void visit(const Step& step) {
    Position position;
    records::Record line = line_to(step, position);
    if (position.is_over()) return;
    const Canonical canonical(position);
    const std::optional<std::size_t> number = values_.table.find(canonical.key());
    if (!number || (step.move == kPass && step.before != kNoStep)) {
      if (exit_keys_.insert(canonical.key()) == exits_.size()) exits_.push_back(std::move(line));
    } else if (!visited_[*number]) {
      visited_[*number] = true;
      const bool is_free = line.moves.size() < kFreelyChosenPlies;
      branch(step, position, is_free ? kPliesPerFreelyLostDisc * ply_cost_ : 1);
    }
  }

  // Nothing is to be learned below an exact move, so those wait until the whole game is proved.
  void branch(const Step& step, const Position& position, double disc_cost) {
    const int here = static_cast<int>(taken_.size());
    taken_.push_back(step);
    const std::vector<ValuedMove> moves = values_.moves(position);
    const auto cost_of = [&](const ValuedMove& move) {
      return static_cast<float>(step.cost + ply_cost_ +
                                disc_cost * (moves.front().value.discs - move.value.discs));
    };
    for (const ValuedMove& move : moves) {
      if (!move.value.exact || is_proved_) queue_.push({cost_of(move), here, move.move});
    }
    // A position from Edax is searched again, for the moves that it lacks, when the worst that it has comes
    // up.
    if (!moves.empty() && moves.size() < position.legal_moves().size())
      queue_.push({cost_of(moves.back()), here, kPass});
  }

  const Values& values_;
  Position start_;
  double ply_cost_;
  bool is_proved_;
  std::priority_queue<Step, std::vector<Step>, std::greater<>> queue_;
  std::vector<Step> taken_;
  std::vector<bool> visited_;  // by position number
  std::vector<records::Record> exits_;
  PositionMap<Move> exit_keys_;  // only its keys are used
};

}  // namespace

std::vector<records::Record> cheapest_exits(const Book& book, std::size_t count, double ply_cost) {
  return ExitFinder(book, ply_cost).find(count);
}

void grow(Book& book, const GrowthOptions& options, const SearchMoves& search) {
  // Choosing and backing up each read the whole book, so a round adds a fixed share of it.
  constexpr std::size_t kPositionsPerSearch = 32;
  ThreadPool pool(options.threads);
  std::mutex mutex;
  std::atomic<bool> stopped = false;
  const Position start(book.game);
  book.values.back_up(start);
  while (!stopped && book.values.positions() < options.positions) {
    const std::size_t size = book.values.positions();
    const std::size_t count = std::min(size / kPositionsPerSearch + pool.size(), options.positions - size);
    const std::vector<records::Record> lines = cheapest_exits(book, count, options.ply_cost);
    if (lines.empty()) return;
    pool.run(static_cast<int>(lines.size()), [&](int task, int thread) {
      const std::vector<ValuedMove> moves = stopped ? std::vector<ValuedMove>() : search(lines[task], thread);
      if (moves.empty()) {
        stopped = true;
        return;
      }
      const std::scoped_lock lock(mutex);
      book.values.add(lines[task].end(), moves);
      if (options.on_position) options.on_position();
    });
    book.values.back_up(start);
  }
}

}  // namespace outflank::book
