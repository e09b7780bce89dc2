#include "selfplay/replay.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "common/error.h"

namespace outflank::selfplay {

ReplayWindow::ReplayWindow(const Game& game, const ReplayOptions& options)
    : game_(game), row_bytes_(static_cast<std::int64_t>(model::example_bytes(game))), options_(options) {}

std::byte* ReplayWindow::address(std::int64_t number) const {
  return blocks_[number / kBlockRows - begin_ / kBlockRows].get() + number % kBlockRows * row_bytes_;
}

void ReplayWindow::append(std::span<const std::byte> bytes, ThreadPool* pool) {
  const std::int64_t first = end_;
  const std::int64_t count = std::ssize(bytes) / row_bytes_;
  const std::size_t block_bytes = kBlockRows * row_bytes_;
  while ((begin_ / kBlockRows + std::ssize(blocks_)) * kBlockRows < first + count)
    blocks_.emplace_back(AlignedAllocator<std::byte>().allocate(block_bytes), FreeBlock{block_bytes});
  end_ += count;

  const int parts = pool != nullptr ? pool->size() : 1;
  const auto copy_part = [&](int part, int /*thread*/) {
    const std::int64_t last = first + count * (part + 1) / parts;
    for (std::int64_t number = first + count * part / parts; number < last;) {
      const std::int64_t rows = std::min(last - number, kBlockRows - number % kBlockRows);
      std::memcpy(address(number), &bytes[(number - first) * row_bytes_], rows * row_bytes_);
      number += rows;
    }
  };
  if (pool != nullptr) {
    pool->run(parts, copy_part);
  } else {
    copy_part(0, 0);
  }
}

void ReplayWindow::add(const model::Examples& examples, ThreadPool* pool) {
  std::visit([&](const auto& list) { append(std::as_bytes(std::span(list)), pool); }, examples);
  const auto share = static_cast<std::int64_t>(options_.newest * static_cast<double>(end_));
  const std::int64_t room = std::min(std::max(share, options_.min_positions), options_.max_positions);
  const std::int64_t begin = std::max(begin_, end_ - room);
  blocks_.erase(blocks_.begin(), blocks_.begin() + (begin / kBlockRows - begin_ / kBlockRows));
  begin_ = begin;
}

void ReplayWindow::sample(int count, Random random, model::Examples& examples) const {
  std::visit([](auto& list) { list.clear(); }, examples);
  sample_more(count, random, examples);
}

void ReplayWindow::sample_more(int count, Random random, model::Examples& examples) const {
  std::visit(
      [&]<class Row>(std::vector<Row>& list) {
        list.resize(list.size() + count);
        const std::span drawn = std::span(list).last(count);
        // Copying first, in a loop of its own, lets the cache misses overlap.
        for (Row& example : drawn) {
          const auto offset = static_cast<std::int64_t>(random.below(size()));
          std::memcpy(static_cast<void*>(&example), address(begin_ + offset), sizeof example);
        }
        if (!options_.symmetries) return;
        // The draws are in no order, so the symmetries may take turns, which the processor can predict.
        auto turn = static_cast<int>(random.below(kSymmetries));
        for (Row& example : drawn) example = example.transformed(turn++ % kSymmetries, game_.size);
      },
      examples);
}

Tensor ReplayWindow::rows(std::int64_t first, std::int64_t last) const {
  Tensor tensor = Tensor::zeros({last - first, row_bytes_}, Tensor::Type::kByte);
  for (std::int64_t number = first; number < last;) {
    const std::int64_t rows = std::min(last - number, kBlockRows - number % kBlockRows);
    std::memcpy(&tensor.bytes[(number - first) * row_bytes_], address(number), rows * row_bytes_);
    number += rows;
  }
  return tensor;
}

void ReplayWindow::restart(std::int64_t begin) {
  blocks_.clear();
  begin_ = end_ = begin;
}

void ReplayWindow::restore(Tensor stored, std::int64_t first) {
  const Tensor rows = model::with_target_weights(std::move(stored), row_bytes_, row_bytes_);
  if (rows.type != Tensor::Type::kByte || rows.shape.size() != 2 || rows.shape[1] != row_bytes_ ||
      first > end_ || first + rows.shape[0] < end_) {
    throw InputError("its examples do not continue the replay window");
  }
  const bool sound = with_rules(game_, [&]<class Rules>(const Rules&) {
    const auto area = board_area<typename Rules::Bits>(game_.size);
    return std::ranges::all_of(rows.as<model::Example<Rules>>(), [&](const model::Example<Rules>& example) {
      // Reversi's rows of format 1 are as long as Othello's are now, and the supplies tell them apart.
      if constexpr (requires { example.planes.supplies; }) {
        const auto& supplies = example.planes.supplies;
        if (supplies[0] == 0 || std::bit_cast<std::uint64_t>(supplies) >> 16 != 0) return false;
      }
      return example.is_sound(area, game_.size);
    });
  });
  if (!sound) throw InputError("its examples are damaged");
  append(std::span(rows.bytes).subspan((end_ - first) * row_bytes_));
}

}  // namespace outflank::selfplay
