#include "cli/terminal/terminal_drill.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/terminal/board_view.h"
#include "engine/annotation.h"

namespace outflank::cli {

TerminalDrill::TerminalDrill(const engine::PlayerSpec& judge, const engine::AnalystOptions& options,
                             Prompt& prompt, const Interrupt& interrupt)
    : reviewer_(judge, options, interrupt), prompt_(prompt) {}

TerminalDrill::Next TerminalDrill::ask(const records::Record& problem) {
  const engine::LiveGame game(problem);
  const Position& position = game.position();
  fmt::print("\n{}\nFind the best move for {}:{}\n", BoardView().draw(position),
             seat_name(position.to_move()), open_squares(position));
  std::optional<Next> next;
  const auto obey = [&](const std::vector<std::string>& words) {
    if (words[0] == "help" || words[0] == "?") {
      fmt::print("Type a marked square, or: play (to play the position out), next, quit.\n");
      return;
    }
    if (words[0] != "next" && words[0] != "play") grade(game, typed_move(words, position));
    next = words[0] == "play" ? Next::kPlayItOut : Next::kPosition;
  };
  while (!next && prompt_.ask(position.to_move(), obey)) continue;
  return next.value_or(Next::kPosition);
}

void TerminalDrill::grade(const engine::LiveGame& game, Move move) {
  constexpr std::size_t kLongestLine = 8;
  const int size = game.position().size();
  std::optional<engine::MoveLoss> loss = loss_of(game, move);
  if (!loss) {
    fmt::print("This player cannot judge that move.\n");
    return;
  }
  ++answered_;
  if (loss->is_best()) {
    ++found_;
    fmt::print("Right: {} is {}, at {}.\n", move_name(move, size),
               loss->discs() > 0 ? "about as good as the best" : "best", worth(loss->played));
    return;
  }
  std::vector<Move>& line = loss->best.line;
  line.resize(std::min(line.size(), kLongestLine));
  fmt::print("{} loses {}. The best is {}, at {}{}{}.\n", move_name(move, size), engine::loss_text(*loss),
             move_name(loss->best.move, size), worth(loss->best), line.empty() ? "" : ", then ",
             move_names(line, size));
}

// By the file's own scores, if it has one for the move.
std::optional<engine::MoveLoss> TerminalDrill::loss_of(const engine::LiveGame& game, Move move) {
  const std::vector<records::ScoredMove>& scores = game.record().scores;
  const auto own = std::ranges::find(scores, move, &records::ScoredMove::move);
  if (own == scores.end() || !game.record().moves.empty()) return reviewer_.review(game, move);
  const records::ScoredMove best = std::ranges::max(scores, {}, &records::ScoredMove::score);
  return engine::MoveLoss{engine::Candidate::solved(move, own->score),
                          engine::Candidate::solved(best.move, best.score)};
}

void TerminalDrill::print_total() const {
  if (answered_ > 0) fmt::print("\nYou found the best move in {} of {}.\n", found_, answered_);
}

}  // namespace outflank::cli
