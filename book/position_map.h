#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "book/canonical.h"
#include "common/random.h"

namespace outflank::book {

// A hash table from positions to short lists. It is a few flat arrays, so that a million positions load at
// once and take little more memory than their file. Positions are numbered in the order of their arrival.
template <class Item>
class PositionMap {
 public:
  explicit PositionMap(std::size_t key_words) : key_words_(key_words) {}

  [[nodiscard]] std::size_t size() const { return lists_.size(); }
  [[nodiscard]] std::size_t key_words() const { return key_words_; }
  [[nodiscard]] Key key(std::size_t number) const {
    return Key(keys_).subspan(number * key_words_, key_words_);
  }

  // These last until the next append().
  [[nodiscard]] std::span<const Item> list(std::size_t number) const {
    return {items_.data() + lists_[number].first, lists_[number].count};
  }
  std::span<Item> list(std::size_t number) {
    return {items_.data() + lists_[number].first, lists_[number].count};
  }

  [[nodiscard]] std::optional<std::size_t> find(Key wanted) const {
    const std::uint32_t number = slots_[slot_of(wanted)];
    return number == kFree ? std::nullopt : std::optional<std::size_t>(number);
  }

  // Empty for a position that is not here.
  [[nodiscard]] std::span<const Item> list_of(Key wanted) const {
    const std::optional<std::size_t> number = find(wanted);
    return number ? list(*number) : std::span<const Item>();
  }

  // The position's number. A new one has an empty list.
  std::size_t insert(Key added) {
    if (2 * (size() + 1) > slots_.size()) reserve(size() + 1, 0);
    std::uint32_t& number = slots_[slot_of(added)];
    if (number == kFree) {
      number = size();
      keys_.insert(keys_.end(), added.begin(), added.end());
      lists_.push_back({static_cast<std::uint32_t>(items_.size()), 0});
    }
    return number;
  }

  // A list can grow only at the end of the array, so it moves there first.
  void append(std::size_t number, std::span<const Item> added) {
    List& grown = lists_[number];
    if (const std::size_t end = items_.size(); grown.first + grown.count != end) {
      items_.resize(end + grown.count);
      std::copy_n(items_.begin() + grown.first, grown.count, items_.begin() + end);
      grown.first = end;
    }
    items_.insert(items_.end(), added.begin(), added.end());
    grown.count += added.size();
  }

  void reserve(std::size_t positions, std::size_t items) {
    keys_.reserve(positions * key_words_);
    lists_.reserve(positions);
    items_.reserve(items);
    slots_.assign(std::bit_ceil(2 * std::max(positions, size()) + 1), kFree);
    for (std::size_t number = 0; number < size(); ++number) slots_[slot_of(key(number))] = number;
  }

 private:
  static constexpr std::uint32_t kFree = UINT32_MAX;

  struct List {
    std::uint32_t first;
    std::uint32_t count;
  };

  // Where the key is, or else where it would go, by linear probing.
  [[nodiscard]] std::size_t slot_of(Key wanted) const {
    std::uint64_t hash = 0;
    for (const std::uint64_t word : wanted) hash = Random(hash ^ word).next();
    for (;; ++hash) {
      const std::size_t slot = hash & (slots_.size() - 1);
      if (slots_[slot] == kFree || std::ranges::equal(key(slots_[slot]), wanted)) return slot;
    }
  }

  std::size_t key_words_;
  std::vector<std::uint64_t> keys_;
  std::vector<List> lists_;
  std::vector<Item> items_;
  std::vector<std::uint32_t> slots_ = {kFree};  // position numbers; at least half of the slots are free
};

}  // namespace outflank::book
