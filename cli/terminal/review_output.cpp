#include "cli/terminal/review_output.h"

#include <fmt/core.h>

#include <cmath>

#include "cli/terminal/review_summary.h"
#include "common/error.h"
#include "engine/annotation.h"
#include "records/writer.h"

namespace outflank::cli {
namespace {

records::RecordFormat review_format(const std::filesystem::path& path) {
  using enum records::RecordFormat;
  const std::optional<records::RecordFormat> format = records::format_of_name(path);
  if (format == kPgn || format == kGgf || format == kSgf || format == kObf) return *format;
  throw InputError(
      fmt::format("--output {}: the name must end in .html, .pgn, .ggf, .sgf or .obf", path.string()));
}

}  // namespace

ReviewOutput::ReviewOutput(Output output, const Game& game, std::string annotator, std::string only)
    : output_(std::move(output)),
      format_(review_format(output_.path())),
      annotator_(std::move(annotator)),
      only_(std::move(only)) {
  records::check_format_holds(format_, game);
}

void ReviewOutput::add(int number, const records::Record& record, const engine::GameLosses& losses) {
  ++games_;
  if (format_ == records::RecordFormat::kObf) {
    add_problems(number, record, losses);
  } else {
    output_.write(records::record_text(engine::annotated(record, losses, annotator_), format_));
  }
}

// OBF's scores are exact, so an estimate goes only in the comment.
void ReviewOutput::add_problems(int number, const records::Record& record, const engine::GameLosses& losses) {
  Position position = record.start;
  for (std::size_t ply = 0; ply < losses.size(); position.play(record.moves[ply++])) {
    const std::optional<engine::MoveLoss>& loss = losses[ply];
    const std::string name = summary_name(record, position.to_move());
    if (!loss || (loss->verdict() != "mistake" && loss->verdict() != "blunder")) continue;
    if ((!only_.empty() && name != only_) || !problems_.insert(position.canonical()).second) continue;
    records::Record problem{position};
    for (const engine::Candidate& move : {loss->best, loss->played}) {
      if (move.exact) problem.scores.push_back({move.move, static_cast<int>(std::lround(*move.discs))});
    }
    std::string line = records::record_text(problem, format_);
    line.insert(line.size() - 1,
                fmt::format(" % game {}, move {}: {} played {} and lost {}; {} was better", number, ply + 1,
                            name, move_name(loss->played.move, position.size()), engine::loss_text(*loss),
                            move_name(loss->best.move, position.size())));
    output_.write(line);
  }
}

void ReviewOutput::commit() {
  output_.commit();
  const bool has_problems = format_ == records::RecordFormat::kObf;
  const std::size_t count = has_problems ? problems_.size() : games_;
  fmt::print(stderr, "Wrote {} {}{} to {}\n", count, has_problems ? "mistake" : "annotated game",
             count == 1 ? "" : "s", output_.path().string());
}

}  // namespace outflank::cli
