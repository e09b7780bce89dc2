#include "cli/terminal/terminal_game.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "arena/ladder.h"
#include "cli/flags/player_flags.h"
#include "common/error.h"
#include "engine/skill.h"

namespace outflank::cli {
namespace {

constexpr int kHints = 3;
constexpr std::size_t kHintPlies = 6;

void print_help(const Position& position) {
  fmt::print(
      "Type a marked square, such as {}, or: hint, undo, skill 1-{}, board, resign, next, help, "
      "quit.\n",
      move_name(position.legal_squares().front(), position.size()), engine::kTopSkill);
  if (position.traits().has_line_choice)
    fmt::print(
        "A square turns every line that it encloses. To turn only some, name their directions: e4:n+se.\n");
}

}  // namespace

engine::PlayerSpec adviser_for(const engine::PlayerSpec& opponent, const Game& game) {
  const engine::PlayerSpec adviser =
      opponent.adviser().value_or(engine::PlayerSpec::parse(arena::closing_opponent(game)));
  return opponent.traits().leaves_search_open ? opponent : adviser;
}

TerminalGame::TerminalGame(const engine::PlayerSpec& opponent, records::Record opening, Seat user,
                           const engine::AnalystOptions& options, Prompt& prompt, const Interrupt& interrupt)
    : spec_(opponent),
      user_(user),
      options_(options),
      interrupt_(interrupt),
      random_(options.seed),
      prompt_(prompt),
      game_(std::move(opening)) {
  set_opponent(opponent);
}

void TerminalGame::play() {
  fmt::print("This is {}, and you are {}. Type help for the commands.\n", options_.game.name(),
             seat_name(user_));
  try {
    while (!game_.position().is_over()) {
      if (resignation_ || is_given_up_ || prompt_.has_left()) return;
      if (game_.position().must_pass()) {
        const Seat seat = game_.position().to_move();
        fmt::print("{} no move.\n", seat == user_ ? "You pass, with" : seat_name(seat) + " passes, with");
        game_.play(kPass);
      } else if (game_.position().to_move() != user_) {
        move_for_opponent();
      } else {
        ask();
      }
    }
  } catch (const engine::Interrupted&) {
    return;
  }
  const Position& end = game_.position();
  fmt::print("\n{}\n{}.{}\n", view_.draw(end, replies_), result_text(end),
             end.margin(user_) > 0 ? " Well played!" : "");
}

records::Record TerminalGame::record() const {
  records::Record game = game_.record();
  while (!game.moves.empty() && game.moves.back() == kPass) game.moves.pop_back();
  for (Seat seat = 0; seat < game.start.players(); ++seat)
    game.player(seat) = seat == user_ ? "human" : spec_.name();
  game.verdict = resignation_;
  return game;
}

void TerminalGame::set_opponent(const engine::PlayerSpec& opponent) {
  engine::AnalystOptions options = options_;
  options.exact_empties = 0;
  opponent_ = std::make_unique<engine::Analyst>(opponent, options, interrupt_);
  spec_ = opponent;
}

// A player that would repeat its games draws its opening moves from a softmax over its best few.
engine::Decision TerminalGame::opponents_decision() {
  constexpr int kChoices = 3;
  constexpr double kTemperature = 1;  // discs
  const engine::PlayerTraits traits = spec_.traits();
  const bool varies = game_.record().moves.size() < game_.position().size() && traits.evaluates &&
                      !traits.uses_seed && !traits.external;
  engine::Decision decision = opponent_->player().decide_one(
      {.game = &game_, .seed = random_.next(), .lines = varies ? kChoices : 0});
  if (!varies || decision.exact) return decision;
  double most = -HUGE_VAL;
  for (const engine::Candidate& candidate : opponent_->ranked_moves(game_, decision, kChoices)) {
    const double appeal = candidate.margin() + kTemperature * random_.gumbel();
    if (appeal > most) decision.move = candidate.move;
    most = std::max(most, appeal);
  }
  return decision;
}

void TerminalGame::resign(Seat seat) {
  if (options_.game.players > 2) throw InputError("only a game for two can be resigned; type quit to leave");
  resignation_ = records::Verdict::win_for(other(seat), records::Verdict::Reason::kResigned);
  fmt::print("{} resigns.\n", seat_name(seat));
}

void TerminalGame::move_for_opponent() {
  std::fflush(stdout);
  const engine::Decision decision = opponents_decision();
  if (interrupt_.raised()) throw engine::Interrupted();
  if (decision.resigns) {
    resign(game_.position().to_move());
    return;
  }
  const Move move = decision.move;
  fmt::print("{} plays {}.\n", seat_name(game_.position().to_move()),
             move_name(move, game_.position().size()));
  game_.play(move);
  replies_.push_back(move);
}

void TerminalGame::show() const {
  fmt::print("\n{}\nYour moves:{}\n", view_.draw(game_.position(), replies_), open_squares(game_.position()));
}

// Until the user has changed the position, or ended the game.
void TerminalGame::ask() {
  show();
  const std::size_t plies = game_.record().moves.size();
  while (game_.record().moves.size() == plies && !resignation_ && !is_given_up_) {
    if (!prompt_.ask(user_, [this](const std::vector<std::string>& words) { obey(words); })) return;
  }
}

void TerminalGame::obey(const std::vector<std::string>& words) {
  const std::string& word = words[0];
  if (word == "hint") {
    hint();
  } else if (word == "undo" || word == "u") {
    undo();
  } else if (word == "skill") {
    set_skill(words.size() == 2 ? words[1] : "");
  } else if (word == "resign") {
    resign(user_);
  } else if (word == "next") {
    is_given_up_ = true;
  } else if (word == "board") {
    show();
  } else if (word == "help" || word == "?") {
    print_help(game_.position());
  } else {
    game_.play(typed_move(words, game_.position()));
    replies_.clear();
  }
}

void TerminalGame::hint() {
  if (!adviser_) adviser_.emplace(adviser_for(spec_, options_.game), options_, interrupt_);
  const int size = game_.position().size();
  const engine::Decision decision =
      adviser_->player().decide_one({.game = &game_, .seed = options_.seed, .lines = kHints});
  for (engine::Candidate& candidate : adviser_->best_moves(game_, decision, kHints)) {
    candidate.line.resize(std::min(candidate.line.size(), kHintPlies));
    fmt::print("  {:<4} {:>12}{}{}\n", move_name(candidate.move, size), worth(candidate),
               candidate.line.empty() ? "" : "   then ", move_names(candidate.line, size));
  }
}

// Back to the user's last choice.
void TerminalGame::undo() {
  std::optional<engine::LiveGame> before;
  engine::LiveGame replay(game_.record().start);
  for (const Move move : game_.record().moves) {
    if (replay.position().to_move() == user_ && move != kPass) before = replay;
    replay.play(move);
  }
  if (!before) throw InputError("you have no move to take back");
  game_ = *before;
  replies_.clear();
}

void TerminalGame::set_skill(const std::string& skill) {
  const std::optional<int> number = whole_number("skill", skill, 1, engine::kTopSkill);
  if (!number) throw InputError(fmt::format("skill needs a number from 1 to {}", engine::kTopSkill));
  set_opponent(spec_.at_skill(*number));
  const engine::SkillLevel& level = engine::skill_levels()[*number - 1];
  fmt::print("Your opponent now plays at skill {}: {}. {}.\n", *number, level.name, level.description);
}

}  // namespace outflank::cli
