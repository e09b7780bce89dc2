#include "engine/players/book_player.h"

#include <fmt/core.h>

#include <algorithm>

#include "book/load.h"
#include "common/error.h"
#include "engine/players/player_kind.h"
#include "engine/review.h"

namespace outflank::engine {
namespace {

class BookPlayer : public Player {
 public:
  BookPlayer(std::unique_ptr<Player> player, const BookOption& option)
      : player_(std::move(player)), book_(option.book), tolerance_(option.tolerance) {}

  std::vector<Decision> decide(std::span<const Turn> turns) override {
    std::vector<std::optional<Decision>> known;
    std::vector<Turn> unknown;
    for (const Turn& turn : turns) {
      if (!known.emplace_back(look_up(turn))) unknown.push_back(turn);
    }
    std::vector<Decision> decisions = unknown.empty() ? std::vector<Decision>() : player_->decide(unknown);
    for (std::size_t i = 0; i < turns.size(); ++i) {
      if (known[i]) decisions.insert(decisions.begin() + i, std::move(*known[i]));
    }
    return decisions;
  }

  void ponder(const LiveGame& game) override { player_->ponder(game); }
  [[nodiscard]] int slots() const override { return player_->slots(); }
  void new_game(int slot) override { player_->new_game(slot); }
  void check_start(const Position& start) override { player_->check_start(start); }

 private:
  // Nothing unless the book has values for as many moves as the turn asks for.
  [[nodiscard]] std::optional<Decision> look_up(const Turn& turn) const {
    const Position& position = turn.game->position();
    std::vector<book::ValuedMove> moves = book_->values.moves(position);
    const auto lines = std::min<std::size_t>(turn.lines, position.legal_moves().size());
    if (moves.empty() || moves.size() < lines) return std::nullopt;
    if (tolerance_ > 0 && lines <= 1) {
      const double least = moves.front().value.discs - tolerance_ - 1e-6;
      std::erase_if(moves, [&](const book::ValuedMove& move) { return move.value.discs < least; });
      moves = {moves[Random(turn.seed).below(moves.size())]};
    }
    Decision decision = Decision::of(candidate_of(book_->values, position, moves.front()));
    decision.exact = decision.exact && book_->values.value(position)->exact;
    decision.depth = moves.front().depth;
    for (const book::ValuedMove& move : std::span(moves).first(lines))
      decision.best.push_back(candidate_of(book_->values, position, move));
    complete(decision, turn);
    return decision;
  }

  std::unique_ptr<Player> player_;
  std::shared_ptr<const book::Book> book_;
  double tolerance_;
};

}  // namespace

void BookOption::declare(Settings& settings) {
  declare_text(settings, "book", path, "An opening book: a .book file, Edax's .dat, or pretrained");
  settings.number("book_tolerance", tolerance, 0, kMaxSize * kMaxSize,
                  "It draws from the book's moves within this many discs of the best");
}

void BookOption::open() {
  if (path.empty() && tolerance > 0) throw InputError("book_tolerance needs book=BOOK");
  if (!path.empty()) book = std::make_shared<book::Book>(book::load_book(path));
}

std::string BookOption::text() const {
  if (path.empty()) return "";
  return tolerance > 0 ? fmt::format("book={},book_tolerance={}", path, tolerance) : "book=" + path;
}

void BookOption::check_plays(const Game& game) const {
  if (book) book->check_is_for(game);
}

std::unique_ptr<Player> BookOption::wrap(std::unique_ptr<Player> player) const {
  return book ? std::make_unique<BookPlayer>(std::move(player), *this) : std::move(player);
}

}  // namespace outflank::engine
