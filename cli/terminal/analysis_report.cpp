#include "cli/terminal/analysis_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/terminal/board_view.h"
#include "cli/terminal/json_line.h"
#include "common/text.h"
#include "engine/annotation.h"

namespace outflank::cli {
namespace {

using Json = nlohmann::ordered_json;

// In discs where there are any, since a value hardly moves once a game is decided.
double size_of(const engine::MoveLoss& loss) { return loss.best.discs ? loss.discs() : loss.value(); }

void keep_worst(std::vector<Finding>& findings, int count) {
  std::ranges::stable_sort(findings, std::greater(),
                           [](const Finding& finding) { return size_of(*finding.loss); });
  if (findings.size() > count) findings.erase(findings.begin() + count, findings.end());
}

// A review keeps to one side, so that its values do not change sign with every move.
engine::Candidate for_review(const engine::Candidate& candidate, const Position& position) {
  return position.players() == 2 && position.to_move() != kBlack ? candidate.negated() : candidate;
}

const char* review_side(const Position& position) { return position.players() == 2 ? "Black" : "the mover"; }

// Such as "White (Ann)".
std::string seat_and_name(const records::Record& record, Seat seat) {
  return record.player(seat).empty() ? seat_name(seat)
                                     : fmt::format("{} ({})", seat_name(seat), record.player(seat));
}

Json json_of(const engine::Candidate& candidate, int size) {
  Json json = {{"move", move_name(candidate.move, size)}};
  if (candidate.value) json["value"] = *candidate.value;
  if (candidate.discs) json["discs"] = *candidate.discs;
  json["exact"] = candidate.exact;
  json["line"] = move_names(candidate.line, size);
  return json;
}

void add_played(Json& json, const Finding& finding) {
  const int size = finding.position.size();
  json["ply"] = finding.ply;
  json["to_move"] = lower_case(seat_name(finding.position.to_move()));
  if (finding.played) json["played"] = move_name(*finding.played, size);
  if (!finding.loss) return;
  const engine::MoveLoss& loss = *finding.loss;
  json["loss"] = loss.value();
  if (loss.best.discs) json["disc_loss"] = loss.discs();
  json["exact"] = loss.best.exact;
  json["better"] = move_name(loss.best.move, size);
  json["better_line"] = move_names(loss.best.line, size);
  if (const std::optional<double> discs = for_review(loss.played, finding.position).discs)
    json["black_discs"] = *discs;
}

void print_mistake(const Finding& finding, const records::Record& record) {
  constexpr std::size_t kLongestLine = 12;
  const Position& position = finding.position;
  const engine::MoveLoss& loss = *finding.loss;
  const std::string_view verdict = loss.verdict();
  fmt::print("\nMove {}: {} played {} and lost {}{}{}.\n\n{}\n", finding.ply + 1,
             seat_and_name(record, position.to_move()), move_name(loss.played.move, position.size()),
             loss_text(loss),
             verdict.empty()            ? ""
             : verdict.starts_with('i') ? ", an "
                                        : ", a ",
             verdict, BoardView().draw(position, std::vector{loss.played.move}));
  for (auto [label, candidate] : {std::pair("played", loss.played), std::pair("better", loss.best)}) {
    candidate.line.resize(std::min(candidate.line.size(), kLongestLine));
    fmt::print("  {}  {:<4} {:>12} for {}{}{}\n", label, move_name(candidate.move, position.size()),
               worth(for_review(candidate, position)), review_side(position),
               candidate.line.empty() ? "" : ", then ", move_names(candidate.line, position.size()));
  }
}

void print_losses(const char* judge, const std::vector<Finding>& findings) {
  if (findings.empty()) return;
  fmt::print("\nThe moves that lost most, {}, with values for {}:\n  {:>3}  {:<6}  {:>10}  {:<22}  {}\n",
             judge, review_side(findings.front().position), "no.", "side", "lost", "played", "better");
  for (const Finding& finding : findings) {
    const auto describe = [&](const engine::Candidate& candidate) {
      return fmt::format("{} ({})", move_name(candidate.move, finding.position.size()),
                         worth(for_review(candidate, finding.position)));
    };
    fmt::print("  {:>3}  {:<6}  {:>10}  {:<22}  {}\n", finding.ply + 1, seat_name(finding.position.to_move()),
               loss_text(*finding.loss), describe(finding.loss->played), describe(finding.loss->best));
  }
}

}  // namespace

Mistakes::Mistakes(const std::vector<Finding>& findings, int count) {
  constexpr double kNoticeable = 0.005;
  for (const Finding& finding : findings) {
    if (finding.loss && size_of(*finding.loss) >= kNoticeable)
      (finding.loss->best.exact ? exact : estimated).push_back(finding);
  }
  keep_worst(estimated, count);
  keep_worst(exact, count);
}

void print_json(const Finding& finding, const records::Record& record,
                const std::optional<Mistakes>& mistakes) {
  const int size = finding.position.size();
  const engine::Decision& decision = finding.decision;
  Json line = {{"game", finding.game}};
  add_played(line, finding);
  line["move"] = move_name(decision.move, size);
  line["value"] = decision.value;
  if (decision.discs) line["discs"] = *decision.discs;
  if (decision.depth > 0) line["depth"] = decision.depth;
  line["nodes"] = decision.nodes;
  line["policy"] = Json::object();
  for (const mcts::Analysis::Choice& choice : decision.policy)
    line["policy"][move_name(choice.move, size)] = choice.probability;
  line["best"] = Json::array();
  for (const engine::Candidate& candidate : decision.best) line["best"].push_back(json_of(candidate, size));
  if (!record.black.empty()) line["black"] = record.black;
  if (!record.white.empty()) line["white"] = record.white;
  if (mistakes) {
    Json& worst = line["mistakes"] = Json::array();
    for (const Finding& mistake : mistakes->estimated) add_played(worst.emplace_back(), mistake);
    for (const Finding& mistake : mistakes->exact) add_played(worst.emplace_back(), mistake);
  }
  print_json_line(line);
}

void print_heading(const records::Record& record) {
  for (Seat seat = 0; seat < record.start.players(); ++seat) {
    if (!record.player(seat).empty()) fmt::print("{}: {}\n", seat_name(seat), record.player(seat));
  }
  if (!record.event.empty()) fmt::print("Event: {}\n", record.event);
  if (!record.date.empty()) fmt::print("Date: {}\n", record.date);
}

void print_position(const Finding& finding) {
  const Position& position = finding.position;
  const int size = position.size();
  fmt::print("\n{}\n", BoardView().draw(position));
  if (position.is_over()) {
    fmt::print("{}.\n", result_text(position));
    return;
  }
  const engine::Decision& decision = finding.decision;
  fmt::print(
      "{} to move: the player {}{}.\n", seat_name(position.to_move()),
      decision.resigns ? "resigns" : "chooses " + move_name(decision.move, size),
      decision.depth > 0 ? fmt::format(", at depth {} after {} nodes", decision.depth, decision.nodes) : "");
  if (!decision.best.empty()) fmt::print("  {:<8} {:>12} {:>7}  {}\n", "move", "value", "policy", "line");
  for (const engine::Candidate& candidate : decision.best) {
    double probability = candidate.move == kPass ? 1 : 0;
    for (const mcts::Analysis::Choice& choice : decision.policy) {
      if (move_square(choice.move) == move_square(candidate.move)) probability = choice.probability;
    }
    fmt::print("  {:<8} {:>12} {:>6.0f}%  {}\n", move_name(candidate.move, size), worth(candidate),
               100 * probability, move_names(candidate.line, size));
  }
}

void print_row(const Finding& finding) {
  const Position& position = finding.position;
  const std::optional<engine::MoveLoss>& loss = finding.loss;
  if (finding.ply == 0) {
    fmt::print("  {:>3}  {:<6}  {:<8} {:<8} {:>13}  {:>10}\n", "no.", "side", "played", "choice",
               fmt::format("for {}", review_side(position)), "lost");
  }
  fmt::print("  {:>3}  {:<6}  {:<8} {:<8} {:>13}  {:>10}\n", finding.ply + 1, seat_name(position.to_move()),
             move_name(*finding.played, position.size()),
             move_name(loss ? loss->best.move : finding.decision.move, position.size()),
             worth(for_review(loss ? loss->played : finding.decision.choice(), position)),
             loss && size_of(*loss) > 0 ? loss_text(*loss) : "");
}

void print_mistakes(const Mistakes& mistakes, const records::Record& record) {
  std::vector<Finding> all = mistakes.estimated;
  all.insert(all.end(), mistakes.exact.begin(), mistakes.exact.end());
  if (all.empty()) fmt::print("\nNo move was found to lose anything.\n");
  std::ranges::sort(all, {}, &Finding::ply);
  for (const Finding& mistake : all) print_mistake(mistake, record);
  print_losses("by estimate", mistakes.estimated);
  print_losses("by the exact solver", mistakes.exact);
}

}  // namespace outflank::cli
