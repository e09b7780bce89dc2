#include "engine/annotation.h"

#include <fmt/core.h>

#include <cmath>

namespace outflank::engine {
namespace {

records::Remark remark_on(const MoveLoss& loss, int size) {
  using enum records::Remark::Fault;
  constexpr std::size_t kLongestLine = 12;
  const std::string_view verdict = loss.verdict();
  records::Remark remark;
  remark.fault = verdict == "blunder" ? kBlunder : verdict == "mistake" ? kMistake : kInaccuracy;
  remark.comment =
      fmt::format("This {} loses {}{}; {} was better.", verdict, loss.best.exact ? "exactly " : "about ",
                  loss_text(loss), move_name(loss.best.move, size));
  std::vector<Move> line = loss.best.line;
  line.resize(std::min(line.size(), kLongestLine - 1));
  line.insert(line.begin(), loss.best.move);
  while (line.back() == kPass) line.pop_back();
  remark.variations = {line};
  return remark;
}

}  // namespace

std::string loss_text(const MoveLoss& loss) {
  if (!loss.best.discs) return fmt::format("{:.2f}", loss.value());
  return fmt::format("{:.{}f} discs", loss.discs(), loss.best.exact ? 0 : 1);
}

records::Record annotated(records::Record game, const GameLosses& losses, const std::string& annotator) {
  game.annotator = annotator;
  for (std::size_t ply = 0; ply < losses.size(); ++ply) {
    const std::optional<MoveLoss>& loss = losses[ply];
    records::MoveAnnotation note = game.annotation(ply);
    note.evaluation = loss ? std::optional(std::round(100 * loss->played.margin()) / 100) : std::nullopt;
    game.annotate(ply, note);
    if (loss && !loss->verdict().empty()) game.remarks[ply] = remark_on(*loss, game.start.size());
  }
  return game;
}

}  // namespace outflank::engine
