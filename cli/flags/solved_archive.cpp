#include "cli/flags/solved_archive.h"

#include <fmt/core.h>

#include <utility>

#include "cli/flags/output_flag.h"
#include "common/error.h"
#include "common/text.h"
#include "records/reader.h"

namespace outflank::cli {
namespace {

Output open_obf(const std::string& path, const std::string& input) {
  if (lower_case(std::filesystem::path(path).extension().string()) != ".obf")
    throw InputError(fmt::format("cannot write scores to {}: the name must end in .obf", path));
  return open_output(path, {input}, Output::Mode::kAppend);
}

}  // namespace

SolvedArchive::SolvedArchive(const std::string& path, const std::string& input, const Game& game)
    : writer_(records::RecordWriter::adding_to(open_obf(path, input), game,
                                               records::RecordWriter::Content::kGamesOrPositions)) {
  if (std::error_code missing; !std::filesystem::is_regular_file(path, missing)) return;
  records::RecordReader reader(path, game);
  while (const std::optional<records::Record> record = reader.next()) held_.insert(answer_of(*record));
}

void SolvedArchive::add(const records::Record& solved) {
  if (held_.extract(answer_of(solved))) return;
  writer_.write(solved);
  has_unsaved_ = true;
  save_if_due();
}

void SolvedArchive::save_if_due() {
  if (since_saved_.seconds() >= 1) save();
}

void SolvedArchive::save() {
  if (!std::exchange(has_unsaved_, false)) return;
  writer_.commit();
  since_saved_ = {};
}

SolvedArchive::Answer SolvedArchive::answer_of(const records::Record& solved) {
  std::multiset<int> scores;
  for (const records::ScoredMove& scored : solved.scores) scores.insert(scored.score);
  return {solved.start, scores};
}

}  // namespace outflank::cli
