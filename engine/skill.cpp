#include "engine/skill.h"

#include <algorithm>
#include <array>

#include "common/random.h"

namespace outflank::engine {
namespace {

// docs/playing.md has each level's score against the one below.
constexpr std::array<SkillLevel, kTopSkill> kSkillLevels = {{
    {"First game", "Grabs discs, and hardly looks at the board", 1, 0, 24, 6},
    {"Beginner", "Likes to flip a lot, and often gives a corner away", 1, 0, 12, 2},
    {"Casual", "Knows that corners matter, and still makes big mistakes", 1, 0, 7, 0.5F},
    {"Improver", "Plays sensibly, with a few blunders in each game", 1, 0, 5, 0},
    {"Club beginner", "Has a feel for the position, and errs often by a little", 2, 0, 3.5F, 0},
    {"Club player", "Looks two moves ahead, and seldom blunders", 2, 0, 2.3F, 0},
    {"Strong club player", "Makes only small mistakes", 2, 0, 1.1F, 0},
    {"Tournament player", "Looks three moves ahead, and is rarely careless", 3, 0, 0.5F, 0},
    {"Expert", "Looks five moves ahead, with no mistakes on purpose", 5, 0, 0, 0},
    {"Master", "Searches two thousand positions a move", 0, 2'000, 0, 0},
    {"Champion", "Searches thirty thousand positions a move", 0, 30'000, 0, 0},
    {"Full strength", "Searches a million positions a move", 0, 1'000'000, 0, 0},
}};

// Even the top levels choose freely among nearly equal moves in the opening, so that their games differ.
float temperature_at(const SkillLevel& level, const Position& position) {
  constexpr float kOpeningTemperature = 0.4F;
  const int discs = position.size() * position.size() - position.empties();
  return discs < 4 + position.size() ? std::max(level.temperature, kOpeningTemperature) : level.temperature;
}

// Draws a move, and puts its line first. The largest of values with Gumbel noise is a draw from their
// softmax.
alphabeta::SearchResult with_choice_first(alphabeta::SearchResult result, const SkillLevel& level,
                                          const Position& position, Random random) {
  std::vector<float> appeal;
  for (const alphabeta::Line& line : result.lines) {
    const auto own_discs = static_cast<float>(position.after(line.move).discs(position.to_move()));
    appeal.push_back(line.discs + level.greed * own_discs +
                     temperature_at(level, position) * random.gumbel());
  }
  const auto chosen = result.lines.begin() + (std::ranges::max_element(appeal) - appeal.begin());
  std::rotate(result.lines.begin(), chosen, chosen + 1);
  return result;
}

}  // namespace

std::span<const SkillLevel> skill_levels() { return kSkillLevels; }

alphabeta::SearchResult search_at_skill(alphabeta::Searcher& searcher, const Position& position, int skill,
                                        std::uint64_t seed, double seconds,
                                        const alphabeta::Searcher::Listener& on_iteration) {
  const SkillLevel& level = kSkillLevels.at(skill - 1);
  const int lines = temperature_at(level, position) > 0 ? static_cast<int>(position.legal_moves().size()) : 1;
  const auto report = [&](const alphabeta::SearchResult& so_far) {
    if (on_iteration) on_iteration(with_choice_first(so_far, level, position, Random(seed)));
  };
  return with_choice_first(searcher.search(position, {level.depth, level.nodes, seconds, lines}, report),
                           level, position, Random(seed));
}

}  // namespace outflank::engine
