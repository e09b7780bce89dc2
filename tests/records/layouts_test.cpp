// Seeded random games, written as people lay them out, must read back as they were.

#include "common/random.h"
#include "tests/records/support.h"

namespace outflank::records {
namespace {

Record random_whole_game(Random& random) {
  Record record{Position(8)};
  for (Position position(8); !position.is_over();) {
    const std::vector<Move> legal = position.must_pass() ? std::vector{kPass} : position.legal_moves();
    position.play(record.moves.emplace_back(legal[random.below(legal.size())]));
  }
  return record;
}

struct Layout {
  bool numbered;
  std::string pass;  // empty if passes are left out
  int words_a_line;  // on average
};

std::string laid_out(const Record& record, const Layout& layout, Random& random) {
  std::string text;
  const auto add = [&](const std::string& word) {
    text += word + (random.below(layout.words_a_line) == 0 ? "\n" : " ");
  };
  int written = 0;
  for (const Move move : record.moves) {
    if (move == kPass && layout.pass.empty()) continue;
    if (layout.numbered && written % 2 == 0) add(std::to_string(written / 2 + 1) + ".");
    add(move == kPass ? layout.pass : move_name(move, 8));
    ++written;
  }
  return text + "\n";
}

TEST(Layouts, ReadBackWhereverTheyAreWrapped) {
  Random random(17);
  for (const bool numbered : {false, true}) {
    for (const char* const pass : {"", "--", "PA", "PS", "pass"}) {
      for (const int words_a_line : {3, 12, 1000}) {
        for (int trial = 0; trial < 20; ++trial) {
          const std::vector games = {random_whole_game(random), random_whole_game(random)};
          std::string text;
          for (const Record& game : games) text += laid_out(game, {numbered, pass, words_a_line}, random);
          ASSERT_EQ(read_as("a.txt", text), games) << text;
        }
      }
    }
  }
}

}  // namespace
}  // namespace outflank::records
