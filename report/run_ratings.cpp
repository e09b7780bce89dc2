#include "report/run_ratings.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "arena/learning_curve.h"
#include "arena/stats/verdict.h"
#include "common/error.h"
#include "common/files.h"

namespace outflank::report {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunRatings::ClosingMatch, opponent, games, wins, draws, losses, score)

namespace {

using arena::LearningCurve;

nlohmann::json point_json(const RunRatings::Point& point) {
  nlohmann::json line = {{"games", point.games},        {"steps", point.steps},
                         {"seconds", point.seconds},    {"elo", point.elo.value},
                         {"elo_low", point.elo.low},    {"elo_high", point.elo.high},
                         {"elo_games", point.elo_games}};
  if (point.disc_loss) line["disc_loss"] = *point.disc_loss;
  if (point.solved_disc_error)
    line.update({{"solved_disc_error", *point.solved_disc_error}, {"solved_empties", point.solved_empties}});
  return line;
}

RunRatings::Point point_from(const nlohmann::json& line) {
  RunRatings::Point point{line.at("games"),
                          line.at("steps"),
                          line.at("seconds"),
                          {line.at("elo"), line.at("elo_low"), line.at("elo_high")},
                          line.at("elo_games")};
  if (line.contains("disc_loss")) point.disc_loss = line["disc_loss"].get<double>();
  if (line.contains("solved_disc_error")) point.solved_disc_error = line["solved_disc_error"].get<double>();
  point.solved_empties = line.value("solved_empties", 0);
  return point;
}

// By number, as arena::LearningCurve counts them.
std::vector<std::string> player_names(const std::vector<RunRatings::Point>& points) {
  std::vector<std::string> names;
  for (const arena::LadderLevel& level : arena::ladder_levels()) names.emplace_back(level.player);
  for (const RunRatings::Point& point : points) names.push_back(fmt::format("step {}", point.steps));
  return names;
}

arena::Pairing match_from(const nlohmann::json& match, const std::vector<std::string>& names) {
  const auto number = [&](const char* key) {
    return static_cast<int>(std::ranges::find(names, match.at(key).get<std::string>()) - names.begin());
  };
  const arena::Pairing pairing{number("player"),
                               number("opponent"),
                               {match.at("games"), match.at("score"), match.at("effective_games")}};
  const auto& [games, score, effective_games] = pairing.sample;
  if (pairing.first == names.size() || pairing.second >= pairing.first || games < 1 || score < 0 ||
      score > 1 || effective_games <= 0) {
    throw std::runtime_error("it has an impossible match");
  }
  return pairing;
}

}  // namespace

std::string RunRatings::StartMatch::summary() const {
  const std::string figures =
      fmt::format("{:+.0f} Elo ({:+.0f} to {:+.0f}) in {} games", lead.value, lead.low, lead.high, games);
  switch (arena::verdict_of(lead)) {
    case arena::Verdict::kWorse:
      return fmt::format("The run has ended weaker than it began: {}. The better model is {}.", figures,
                         model);
    case arena::Verdict::kBetter:
      return fmt::format("The run has ended stronger than {}, where it began: {}.", model, figures);
    default:
      return fmt::format("The run is not shown to be stronger than {}, where it began: {}.", model, figures);
  }
}

void RunRatings::cut_back_to(std::int64_t steps) {
  while (!points.empty() && points.back().steps > steps) points.pop_back();
  const int players = LearningCurve::player_of(static_cast<int>(points.size()));
  std::erase_if(matches, [&](const arena::Pairing& match) { return match.first >= players; });
  ends_with_final = false;
  closing_match.reset();
  start_match.reset();
}

RunRatings RunRatings::read(const std::filesystem::path& directory) {
  const std::filesystem::path path = directory / kFile;
  RunRatings ratings;
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) return ratings;
  try {
    const nlohmann::json content = nlohmann::json::parse(read_file(path));
    if (content.at("format") != 1) throw std::runtime_error("it is in a newer format");
    for (const nlohmann::json& line : content.at("points")) ratings.points.push_back(point_from(line));
    const std::vector<std::string> names = player_names(ratings.points);
    for (const nlohmann::json& match : content.at("matches"))
      ratings.matches.push_back(match_from(match, names));
    ratings.curve_seconds = content.at("curve_seconds");
    ratings.ends_with_final = content.contains("final") && !ratings.points.empty();
    if (content.contains("closing_match"))
      ratings.closing_match = content["closing_match"].get<ClosingMatch>();
    if (content.contains("start_match")) {
      const nlohmann::json& match = content["start_match"];
      ratings.start_match = {match.at("model"),
                             match.at("games"),
                             {match.at("lead"), match.at("lead_low"), match.at("lead_high")}};
    }
  } catch (const std::exception& error) {
    throw InputError(fmt::format("cannot use {}: {}", path.string(), error.what()));
  }
  return ratings;
}

RunRatings RunRatings::read_or_none(const std::filesystem::path& directory) {
  try {
    return read(directory);
  } catch (const InputError&) {
    return {};
  }
}

void RunRatings::write(const std::filesystem::path& directory) const {
  nlohmann::json content = {{"format", 1},
                            {"simulations", arena::kLadderSimulations},
                            {"curve_seconds", curve_seconds},
                            {"points", nlohmann::json::array()},
                            {"matches", nlohmann::json::array()}};
  for (const Point& point : points) content["points"].push_back(point_json(point));
  const std::vector<std::string> names = player_names(points);
  for (const auto& [first, second, sample] : matches) {
    content["matches"].push_back({{"player", names[first]},
                                  {"opponent", names[second]},
                                  {"games", sample.games},
                                  {"score", sample.score},
                                  {"effective_games", sample.effective_games}});
  }
  if (ends_with_final) content["final"] = point_json(points.back());
  if (closing_match) content["closing_match"] = *closing_match;
  if (start_match) {
    const auto& [model, games, lead] = *start_match;
    content["start_match"] = {
        {"model", model},         {"games", games},
        {"lead", lead.value},     {"lead_low", lead.low},
        {"lead_high", lead.high}, {"verdict", arena::verdict_name(arena::verdict_of(lead))}};
  }
  write_file(directory / kFile, content.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

nlohmann::json RunRatings::points_json() const {
  nlohmann::json lines = nlohmann::json::array();
  for (const Point& point : points) lines.push_back(point_json(point));
  return lines;
}

}  // namespace outflank::report
