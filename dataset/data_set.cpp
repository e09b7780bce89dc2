#include "dataset/data_set.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <set>

#include "common/error.h"
#include "common/text.h"
#include "dataset/example_file.h"
#include "dataset/record_examples.h"
#include "records/reader.h"

namespace outflank::dataset {
namespace {

namespace fs = std::filesystem;

constexpr selfplay::ReplayOptions kKeepAll = {.newest = 1, .max_positions = INT64_MAX};
constexpr std::int64_t kMostHeldOut = 10'000;  // positions of one file

bool holds_tensors(const fs::path& file) { return lower_case(file.extension().string()) == ".safetensors"; }

// The positions of the whole records in the start of a file.
double count_positions(std::string_view start, const fs::path& name, const Game& game) {
  double positions = 0;
  try {
    records::RecordReader reader(records::Input::Bytes{start}, name, game);
    while (const auto record = reader.next())
      positions += static_cast<double>(std::max<std::size_t>(record->moves.size(), 1));
    return positions;
  } catch (const InputError&) {
    return positions;  // the last record is cut off; any real fault is named when the file is read
  }
}

// The same for a position in all of its eight orientations.
template <class Bits>
std::pair<Bits, Bits> canonical(const Board<Bits>& board, int size) {
  std::pair least(board.mover, board.opponent);
  for (int symmetry = 1; symmetry < kSymmetries; ++symmetry)
    least = std::min(
        least, {transform_bits(board.mover, symmetry, size), transform_bits(board.opponent, symmetry, size)});
  return least;
}

template <class Rules>
std::vector<model::Example<Rules>> never_learned(const selfplay::ReplayWindow& candidates,
                                                 const selfplay::ReplayWindow& training, int size) {
  using Example = model::Example<Rules>;
  constexpr std::int64_t kRowsAtOnce = 1 << 14;
  const Tensor all = candidates.rows(candidates.begin(), candidates.end());
  std::set<std::pair<typename Rules::Bits, typename Rules::Bits>> unseen;
  for (const Example& example : all.as<Example>()) unseen.insert(canonical(example.planes.board, size));
  for (std::int64_t first = 0; first < training.end(); first += kRowsAtOnce) {
    const Tensor rows = training.rows(first, std::min(first + kRowsAtOnce, training.end()));
    for (const Example& example : rows.as<Example>()) unseen.erase(canonical(example.planes.board, size));
  }
  std::vector<Example> kept;
  std::ranges::copy_if(all.as<Example>(), std::back_inserter(kept), [&](const Example& example) {
    return unseen.contains(canonical(example.planes.board, size));
  });
  return kept;
}

}  // namespace

FileFootprint estimate_footprint(const fs::path& file, const Game& game) {
  std::error_code error;
  if (!fs::is_regular_file(file, error))
    throw InputError(
        fmt::format("cannot read {}: {}", file.string(), error ? error.message() : "not a file"));
  const auto size = static_cast<double>(fs::file_size(file));
  const auto row = static_cast<double>(model::example_bytes(game));
  if (holds_tensors(file)) {
    const auto planes = static_cast<double>(model::Encoding(game).planes.size());
    return {row * size / (sizeof(float) * (planes + 1) * game.squares()), size};
  }
  std::string start(1 << 20, '\0');
  start.resize(std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start)).gcount());
  return {row * count_positions(start, file, game) * size / std::max(1.0, static_cast<double>(start.size()))};
}

DataSet::DataSet(const Game& game, const model::ValueScale& scale, const DataOptions& options,
                 double most_bytes, bool symmetries)
    : training(game, {.newest = 1, .max_positions = INT64_MAX, .symmetries = symmetries}),
      held_out(game, kKeepAll),
      game_(game),
      scale_(scale),
      held_out_share_(options.held_out),
      most_examples_(
          static_cast<std::int64_t>(most_bytes / static_cast<double>(model::example_bytes(game)))) {}

std::string DataSet::add_file(const fs::path& file, const Interrupt& interrupt) {
  const std::int64_t training_before = training.size();
  const std::int64_t held_out_before = held_out.size();
  const std::string note = holds_tensors(file) ? add_tensors(file, interrupt) : add_records(file, interrupt);
  if (training.size() == training_before && !interrupt.raised()) {
    throw InputError(fmt::format(
        "{} holds nothing to learn from: games need a result, and positions need scores, which `label` gives",
        file.string()));
  }
  return fmt::format("{}: {} positions to learn from, and {} held out{}", file.string(),
                     training.size() - training_before, held_out.size() - held_out_before, note);
}

// Whole records are held out, since the positions of one game give each other's result away.
std::string DataSet::add_records(const fs::path& file, const Interrupt& interrupt) {
  const std::int64_t held_out_end = held_out.size() + kMostHeldOut;
  records::RecordReader reader(file, game_);
  reader.stop_on(interrupt);
  std::int64_t used = 0;
  std::int64_t skipped = 0;
  std::int64_t held = 0;
  while (const std::optional<records::Record> record = reader.next()) {
    check_game(*record, game_, reader);
    const model::Examples examples = record_examples(*record, game_, scale_);
    if (std::visit([](const auto& list) { return list.empty(); }, examples)) {
      ++skipped;
      continue;
    }
    const bool hold = static_cast<double>(held + 1) <= held_out_share_ * static_cast<double>(++used) &&
                      held_out.size() < held_out_end;
    held += hold ? 1 : 0;
    add(hold ? held_out : training, examples);
  }
  return skipped == 0 ? "" : fmt::format("; {} records without a result or scores are left out", skipped);
}

// These files hold games one after another, and the last few are held out.
std::string DataSet::add_tensors(const fs::path& file, const Interrupt& interrupt) {
  constexpr std::int64_t kRowsAtOnce = 1 << 14;
  TensorFile tensors = TensorFile::load(file);
  try {
    const ExampleFile examples(std::move(tensors), game_, scale_);
    const auto share = static_cast<std::int64_t>(held_out_share_ * static_cast<double>(examples.size()));
    const std::int64_t split = examples.next_game(examples.size() - std::min(share, kMostHeldOut));
    for (std::int64_t first = 0; first < split && !interrupt.raised(); first += kRowsAtOnce)
      add(training, examples.read(first, std::min(first + kRowsAtOnce, split)));
    add(held_out, examples.read(split, examples.size()));
    return "";
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file.string(), error.what()));
  }
}

std::string DataSet::separate_held_out() {
  const std::int64_t before = held_out.size();
  const model::Examples kept = with_rules(game_, [&]<class Rules>(const Rules&) {
    return model::Examples(never_learned<Rules>(held_out, training, game_.size));
  });
  held_out.restart(0);
  held_out.add(kept);
  return fmt::format(
      "{} of the {} held-out positions are not among those learned from, and give the held-out losses",
      held_out.size(), before);
}

void DataSet::add(selfplay::ReplayWindow& part, const model::Examples& examples) {
  part.add(examples);
  if (training.size() + held_out.size() <= most_examples_) return;
  throw InputError(fmt::format("the files hold more than the {} positions that fit in memory; list fewer",
                               most_examples_));
}

}  // namespace outflank::dataset
