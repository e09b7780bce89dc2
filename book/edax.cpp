#include "book/edax.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>

#include "common/error.h"

namespace outflank::book {
namespace {

// The file is a Header, and then for each position an Entry, its links, and its leaf. It is little-endian.
#pragma pack(push, 1)
struct Header {
  std::array<char, 8> magic = {'X', 'A', 'D', 'E', 'K', 'O', 'O', 'B'};
  std::uint8_t version = 4;
  std::uint8_t release = 6;
  std::int16_t year = 0;
  std::uint8_t month = 0;
  std::uint8_t day = 0;
  std::array<std::uint8_t, 4> time{};
  std::int32_t level = 0;
  std::int32_t least_empties = 24;  // Edax grows the book no further
  std::int32_t midgame_error = 2;
  std::int32_t endgame_error = 1;
  std::int32_t verbosity = 0;
  std::uint32_t positions = 0;
};

struct Entry {
  std::uint64_t mover = 0;  // oriented as Canonical does it
  std::uint64_t opponent = 0;
  std::array<std::uint32_t, 4> lines{};  // a count of the book's lines below, which Edax works out again
  std::int16_t value = 0;
  std::int16_t lower = 0;
  std::int16_t upper = 0;
  std::uint8_t links = 0;
  std::uint8_t level = 0;
};

struct Link {
  static constexpr std::uint8_t kPassing = 64;
  static constexpr std::uint8_t kNone = 65;

  std::int8_t score = -127;
  std::uint8_t move = kNone;
};
#pragma pack(pop)

constexpr int kSolvingLevel = 60;

template <class Part>
Part take(std::string_view& bytes) {
  if (bytes.size() < sizeof(Part)) throw InputError("it is cut off");
  Part part;
  bytes.copy(reinterpret_cast<char*>(&part), sizeof(Part));
  bytes.remove_prefix(sizeof(Part));
  return part;
}

template <class Part>
void put(std::string& bytes, const Part& part) {
  bytes.append(reinterpret_cast<const char*>(&part), sizeof(Part));
}

Position position_of(Bits64 mover, Bits64 opponent) {
  static const Position kStart;
  return kStart.with_board(Board<Bits64>{mover, opponent}, kBlack);
}

std::int8_t whole(double discs) { return static_cast<std::int8_t>(std::lround(discs)); }

// Edax tells a solved position by its level, which solves from at most 2 * level and level + 10 empties.
int level_of(const Position& position, const ValuedMove& leaf, bool is_solved) {
  if (is_solved) return kSolvingLevel;
  const int empties = position.empties();
  return std::min(std::max(leaf.depth, 1), std::max((empties - 1) / 2, empties - 11));
}

class EdaxWriter {
 public:
  explicit EdaxWriter(const Values& values) : values_(values), passes_(values.table.key_words()) {}

  std::string write() {
    for (std::size_t number = 0; number < values_.positions(); ++number)
      add_searched(values_.table.key(number));
    for (std::size_t number = 0; number < passes_.size(); ++number) add_passing(passes_.key(number));
    const std::chrono::year_month_day today(
        std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now()));
    header_.year = static_cast<int>(today.year());
    header_.month = static_cast<unsigned>(today.month());
    header_.day = static_cast<unsigned>(today.day());
    std::string bytes;
    put(bytes, header_);
    return bytes + entries_;
  }

 private:
  void add_searched(Key key) {
    const Position position = position_of(key[0], key[1]);
    const std::vector<ValuedMove> moves = values_.moves(position);
    if (moves.empty()) return;
    std::vector<Link> links;
    Link leaf;
    for (const ValuedMove& move : moves) {
      const Link link = {whole(move.value.discs), static_cast<std::uint8_t>(move.move)};
      const Position next = position.after(move.move);
      if (!next.is_over() && values_.value(next)) {
        links.push_back(link);
        if (next.must_pass()) passes_.insert(Canonical(next).key());
      } else if (leaf.move == Link::kNone) {
        leaf = link;
      }
    }
    if (leaf.move == Link::kNone && moves.size() < position.legal_moves().size()) {
      leaf = links.back();  // only a position that links every move may go without
      links.pop_back();
    }
    const Value value = *values_.value(position);
    const int level = level_of(position, moves.front(), value.exact && leaf.move != Link::kNone);
    if (header_.positions == 0) header_.level = level;
    add(key, value, level, links, leaf);
  }

  // Edax keeps a position whose mover must pass, where Values looks through it.
  void add_passing(Key key) {
    const Value value = *values_.value(position_of(key[0], key[1]));
    add(key, value, header_.level, {{whole(value.discs), Link::kPassing}}, {});
  }

  void add(Key key, Value value, int level, const std::vector<Link>& links, Link leaf) {
    const std::int16_t discs = whole(value.discs);  // NOLINT(bugprone-signed-char-misuse): it is a number
    const int error = value.exact ? 0 : header_.midgame_error;
    put(entries_, Entry{.mover = key[0],
                        .opponent = key[1],
                        .value = discs,
                        .lower = static_cast<std::int16_t>(discs - error),
                        .upper = static_cast<std::int16_t>(discs + error),
                        .links = static_cast<std::uint8_t>(links.size()),
                        .level = static_cast<std::uint8_t>(level)});
    for (const Link& link : links) put(entries_, link);
    put(entries_, leaf);
    ++header_.positions;
  }

  const Values& values_;
  PositionMap<Link> passes_;  // only its keys are used
  Header header_;
  std::string entries_;
};

void read_position(std::string_view& bytes, Values& values) {
  const auto entry = take<Entry>(bytes);
  if ((entry.mover & entry.opponent) != 0) throw InputError("a square has two discs");
  const Position position = position_of(entry.mover, entry.opponent);
  std::vector<ValuedMove> moves;
  for (int index = 0; index <= entry.links; ++index) {
    const auto [score, move] = take<Link>(bytes);
    if (move == Link::kNone || move == Link::kPassing || score == Link().score) continue;
    if (!position.is_legal(move) || std::abs(score) > 64)
      throw InputError("a move or its value is impossible");
    moves.push_back({move, {1.0 * score, false}, entry.level});
  }
  // Bounds that meet prove the best move's value. The others are exact too where Edax's level solves.
  if (entry.lower == entry.upper) {
    const bool is_solved =
        position.empties() <= std::min(2 * entry.level, 21) || entry.level == kSolvingLevel;
    for (ValuedMove& move : moves) move.value.exact = is_solved || move.value.discs == entry.lower;
  }
  values.add(position, moves);
}

}  // namespace

std::string to_edax(const Book& book) {
  if (book.game != Game::othello(8))
    throw InputError(
        fmt::format("Edax's books are for 8x8 othello, and this one is for {}", book.game.name()));
  return EdaxWriter(book.values).write();
}

Book from_edax(std::string_view bytes, const std::string& name) {
  try {
    if (!bytes.starts_with({Header().magic.data(), Header().magic.size()}))
      throw InputError("it holds something else");
    const auto header = take<Header>(bytes);
    if (header.version != Header().version)
      throw InputError(fmt::format("it is of version {}, not 4", +header.version));
    Book book(Game::othello(8));
    book.values.table.reserve(std::min<std::size_t>(header.positions, bytes.size() / sizeof(Entry)), 0);
    for (std::uint32_t read = 0; read < header.positions || !bytes.empty(); ++read)
      read_position(bytes, book.values);
    return book;
  } catch (const InputError& reason) {
    throw InputError(fmt::format("{} is not a usable book of Edax's: {}", name, reason.what()));
  }
}

}  // namespace outflank::book
