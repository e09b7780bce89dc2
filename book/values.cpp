#include "book/values.h"

#include <algorithm>
#include <cmath>

namespace outflank::book {
namespace {

using Source = StoredValue::Source;

std::int16_t hundredths_of(double discs) { return static_cast<std::int16_t>(std::lround(100 * discs)); }

// The best move's value is the position's. It is exact once no other move could prove better: that includes
// moves with no value, unless the solver was the one to leave them out.
Value best_of(std::span<const StoredValue> list, bool has_every_move) {
  const auto has = [&](Source source) { return std::ranges::count(list, source, &StoredValue::source) > 0; };
  return {std::ranges::max(list, {}, &StoredValue::hundredths).value().discs,
          !has(Source::kEstimate) && (has_every_move || has(Source::kSolved))};
}

}  // namespace

Values::Values(const Game& game) : table(Canonical(Position(game)).key().size()) {}

std::vector<ValuedMove> Values::moves(const Position& position) const {
  const Canonical canonical(position);
  const std::span<const StoredValue> list = table.list_of(canonical.key());
  std::vector<ValuedMove> moves;
  if (list.empty()) return moves;
  for (const Move move : position.legal_moves()) {
    const auto stored = std::ranges::find(list, canonical.turned(move), &StoredValue::move);
    if (stored != list.end()) moves.push_back({move, stored->value(), stored->depth});
  }
  std::ranges::stable_sort(moves, std::greater(), [](const ValuedMove& move) { return move.value.discs; });
  return moves;
}

std::optional<Value> Values::value(Position position) const {
  if (position.is_over()) return Value{1.0 * position.margin(position.to_move()), true};
  const bool passes = position.must_pass();
  if (passes) position.play(kPass);
  const std::span<const StoredValue> list = table.list_of(Canonical(position).key());
  if (list.empty()) return std::nullopt;
  const Value best = best_of(list, moves(position).size() == position.legal_moves().size());
  return passes ? best.negated() : best;
}

std::vector<Move> Values::best_line(Position position) const {
  std::vector<Move> line;
  while (!position.is_over() && value(position)) {
    const std::vector<ValuedMove> known = moves(position);
    if (known.empty() && position.can_place()) break;
    line.push_back(known.empty() ? kPass : known.front().move);
    position.play(line.back());
  }
  return line;
}

void Values::add(const Position& position, std::span<const ValuedMove> searched) {
  if (searched.empty()) return;
  const Canonical canonical(position);
  const std::size_t number = table.insert(canonical.key());
  const double most = position.size() * position.size();
  const bool is_solved =
      std::ranges::all_of(searched, [](const ValuedMove& move) { return move.value.exact; });
  for (const auto& [move, value, depth] : searched) {
    const Source exact = is_solved ? Source::kSolved : Source::kProved;
    const StoredValue stored = {static_cast<std::uint16_t>(canonical.turned(move)),
                                hundredths_of(std::clamp(value.discs, -most, most)),
                                value.exact ? exact : Source::kEstimate,
                                static_cast<std::uint8_t>(std::min(depth, 255))};
    if (std::ranges::count(table.list(number), stored.move, &StoredValue::move) == 0)
      table.append(number, {&stored, 1});
  }
}

void Values::back_up(const Position& root) {
  std::vector<std::optional<Value>> done(positions());
  back_up(root, done);
}

// `done` has the value of each position that has been backed up, so that a transposition costs nothing.
std::optional<Value> Values::back_up(const Position& position, std::vector<std::optional<Value>>& done) {
  const Canonical canonical(position);
  const std::optional<std::size_t> number = table.find(canonical.key());
  if (!number) {
    if (position.can_place()) return std::nullopt;
    if (position.is_over()) return value(position);
    const std::optional<Value> reply = back_up(position.after(kPass), done);
    return reply ? std::optional(reply->negated()) : std::nullopt;
  }
  if (done[*number]) return done[*number];

  const std::span<StoredValue> list = table.list(*number);
  bool has_every_move = true;
  for (const Move move : position.legal_moves()) {
    const auto stored = std::ranges::find(list, canonical.turned(move), &StoredValue::move);
    has_every_move = has_every_move && stored != list.end();
    if (stored == list.end()) continue;
    const std::optional<Value> reply = back_up(position.after(move), done);
    if (!reply || stored->source != Source::kEstimate) continue;
    stored->hundredths = hundredths_of(-reply->discs);
    if (reply->exact) stored->source = Source::kProved;
  }
  return done[*number] = best_of(list, has_every_move);
}

}  // namespace outflank::book
