#include <gtest/gtest.h>

#include <set>

#include "model/load.h"
#include "selfplay/self_play.h"

namespace outflank::selfplay {
namespace {

constexpr int kLevelledGames = 200;

std::vector<Transcript> trained_games(float levelling_share, int random_plies) {
  const model::Model model = model::load_model("pretrained");
  ThreadPool pool(1);
  const SelfPlayOptions options = {.games_per_thread = kLevelledGames,
                                   .random_plies = random_plies,
                                   .sparring_share = 0,
                                   .levelling_share = levelling_share,
                                   .exact_empties = 0};
  return SelfPlay::create(model.game, model.scale, {}, options, Random(1), pool)
      ->play(model.fast, {.moves = 100, .simulations = 16})
      .games;
}

Position after_plies(const Transcript& game, std::size_t plies) {
  Position position = game.start;
  for (const Move move : std::span(game.moves).first(std::min(plies, game.moves.size()))) {
    if (position.must_pass()) position.play(kPass);
    position.play(move);
  }
  return position;
}

TEST(Levelling, StopsATrainedNetworkFromRepeatingItsOpenings) {
  const auto different_openings = [](float share) {
    std::set<std::string> boards;
    for (const Transcript& game : trained_games(share, 0)) boards.insert(after_plies(game, 10).cells());
    return boards.size();
  };
  EXPECT_GT(different_openings(0.5F), different_openings(0) + kLevelledGames / 10);
}

TEST(Levelling, MakesGamesFromRandomOpeningsCloser) {
  const auto total_margin = [](float share) {
    int total = 0;
    for (const Transcript& game : trained_games(share, 20))
      total += std::abs(after_plies(game, game.moves.size()).margin(kBlack));
    return total;
  };
  EXPECT_LT(total_margin(0.5F), 0.7 * total_margin(0));
}

}  // namespace
}  // namespace outflank::selfplay
