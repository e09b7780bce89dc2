#include "cli/terminal/analysis_report.h"

#include <fmt/core.h>

#include <algorithm>

#include "cli/terminal/board_view.h"
#include "cli/terminal/json_line.h"
#include "common/text.h"

namespace outflank::cli {
namespace {

// In discs where there are any, since a value hardly moves once a game is decided.
double size_of(const engine::MoveLoss& loss) { return loss.best.discs ? loss.discs() : loss.value(); }

void keep_worst(std::vector<Finding>& findings, int count) {
  std::ranges::stable_sort(findings, std::greater(),
                           [](const Finding& finding) { return size_of(*finding.loss); });
  if (findings.size() > count) findings.erase(findings.begin() + count, findings.end());
}

JsonLine json_of(const engine::Candidate& candidate, int size) {
  JsonLine json;
  json.text("move", move_name(candidate.move, size));
  if (candidate.value) json.real("value", *candidate.value);
  if (candidate.discs) json.real("discs", *candidate.discs);
  return json.flag("exact", candidate.exact).text("line", move_names(candidate.line, size));
}

void add_played(JsonLine& json, const Finding& finding) {
  const int size = finding.position.size();
  json.whole("ply", finding.ply).text("to_move", lower_case(seat_name(finding.position.to_move())));
  if (finding.played) json.text("played", move_name(*finding.played, size));
  if (!finding.loss) return;
  json.real("loss", finding.loss->value());
  if (finding.loss->best.discs) json.real("disc_loss", finding.loss->discs());
  json.flag("exact", finding.loss->best.exact).text("better", move_name(finding.loss->best.move, size));
}

std::string loss_text(const engine::MoveLoss& loss) {
  if (!loss.best.discs) return fmt::format("{:.2f}", loss.value());
  return fmt::format("{:.{}f} discs", loss.discs(), loss.best.exact ? 0 : 1);
}

void print_losses(const char* title, const std::vector<Finding>& findings) {
  if (findings.empty()) return;
  fmt::print("\n{}\n  {:>3}  {:<6}  {:>10}  {:<22}  {}\n", title, "no.", "side", "lost", "played", "better");
  for (const Finding& finding : findings) {
    const auto describe = [&](const engine::Candidate& candidate) {
      return fmt::format("{} ({})", move_name(candidate.move, finding.position.size()), worth(candidate));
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

void print_json(const Finding& finding, const std::optional<Mistakes>& mistakes) {
  const int size = finding.position.size();
  const engine::Decision& decision = finding.decision;
  JsonLine line;
  add_played(line.whole("game", finding.game), finding);
  line.text("move", move_name(decision.move, size)).real("value", decision.value);
  if (decision.discs) line.real("discs", *decision.discs);
  JsonLine policy;
  for (const mcts::Analysis::Choice& choice : decision.policy)
    policy.real(move_name(choice.move, size), choice.probability);
  std::vector<JsonLine> best;
  best.reserve(finding.best.size());
  for (const engine::Candidate& candidate : finding.best) best.push_back(json_of(candidate, size));
  line.object("policy", policy).list("best", best);
  if (mistakes) {
    std::vector<JsonLine> worst;
    for (const Finding& mistake : mistakes->estimated) add_played(worst.emplace_back(), mistake);
    for (const Finding& mistake : mistakes->exact) add_played(worst.emplace_back(), mistake);
    line.list("mistakes", worst);
  }
  line.print();
}

void print_position(const Finding& finding) {
  const Position& position = finding.position;
  const int size = position.size();
  fmt::print("\n{}\n", BoardView().draw(position));
  if (position.is_over()) {
    fmt::print("{}.\n", result_text(position));
    return;
  }
  fmt::print("{} to move: the player chooses {}.\n", seat_name(position.to_move()),
             move_name(finding.decision.move, size));
  if (!finding.best.empty()) fmt::print("  {:<8} {:>12} {:>7}  {}\n", "move", "value", "policy", "line");
  for (const engine::Candidate& candidate : finding.best) {
    double probability = candidate.move == kPass ? 1 : 0;
    for (const mcts::Analysis::Choice& choice : finding.decision.policy) {
      if (move_square(choice.move) == move_square(candidate.move)) probability = choice.probability;
    }
    fmt::print("  {:<8} {:>12} {:>6.0f}%  {}\n", move_name(candidate.move, size), worth(candidate),
               100 * probability, move_names(candidate.line, size));
  }
}

void print_row(const Finding& finding) {
  const int size = finding.position.size();
  if (finding.ply == 0)
    fmt::print("  {:>3}  {:<6}  {:<8} {:<8} {:>12}  {:>10}\n", "no.", "side", "played", "choice", "value",
               "lost");
  fmt::print("  {:>3}  {:<6}  {:<8} {:<8} {:>12}  {:>10}\n", finding.ply + 1,
             seat_name(finding.position.to_move()), move_name(*finding.played, size),
             move_name(finding.decision.move, size), worth(engine::candidate_of(finding.decision)),
             finding.loss && size_of(*finding.loss) > 0 ? loss_text(*finding.loss) : "");
}

void print_mistakes(const Mistakes& mistakes) {
  if (mistakes.estimated.empty() && mistakes.exact.empty())
    fmt::print("\nNo move was found to lose anything.\n");
  print_losses("The moves that lost most, as the player sees it:", mistakes.estimated);
  print_losses("The moves that lost most, by the exact solver:", mistakes.exact);
}

}  // namespace outflank::cli
