#include <cmath>

#include "common/random.h"
#include "engine/review.h"
#include "engine/skill.h"
#include "model/model.h"
#include "web/wasm/requests.h"

namespace outflank::web {
namespace {

using alphabeta::SearchLimits;
using alphabeta::SearchResult;

Json line_to_json(Move move, double discs, const std::vector<Move>& continuation) {
  return {{"move", move}, {"discs", discs}, {"continuation", continuation}};
}

Json analysis_to_json(const SearchResult& result) {
  Json json = {{"depth", result.depth}, {"exact", result.exact}, {"nodes", result.nodes}};
  for (const auto& line : result.lines)
    json["lines"].push_back(line_to_json(line.move, line.discs, line.continuation));
  return json;
}

SearchLimits limits_of(const Json& request) { return {.nodes = request.at("nodes").get<std::int64_t>()}; }

// As many random moves as the board has rows, after any that only fill the centre. It may finish the game.
records::Record random_line(const Game& game, Random& random) {
  records::Record line{Position(game)};
  for (Position position = line.start;
       !position.is_over() && game.squares() - position.empties() < 4 + game.size;) {
    const std::vector<Move> moves = position.legal_moves();
    line.moves.push_back(moves.empty() ? kPass : moves[random.below(moves.size())]);
    position.play(line.moves.back());
  }
  return line;
}

}  // namespace

Searches::Searches(const std::shared_ptr<const model::Weights>& weights, Progress progress)
    : model_(model::make_model(weights)), progress_(std::move(progress)), searcher_(model_, {}, never_) {}

Position Searches::position_of(const Json& request) const {
  return game_from_json(request.at("path"), model_.game).end();
}

// As XOT's openings were chosen: random moves, kept if a search finds them within two discs of level. A small
// board may have no such line, and then the most even one serves.
Json Searches::opening(const Json& request) {
  constexpr int kTries = 40;
  constexpr int kNodes = 20'000;
  constexpr float kLevel = 2;
  Random random(request.at("seed").get<std::uint64_t>());
  std::vector<Move> best;
  float least = INFINITY;
  for (int attempt = 0; attempt < kTries && least > kLevel; ++attempt) {
    const records::Record line = random_line(model_.game, random);
    if (!line.end().can_place()) continue;
    const float lead = std::abs(searcher_.search(line.end(), {.nodes = kNodes}).lines.front().discs);
    if (lead < least) best = line.moves;
    least = std::min(least, lead);
  }
  return best;
}

Json Searches::move(const Json& request) {
  const Position position = position_of(request);
  const std::uint64_t seed = Random(request.at("seed").get<std::uint64_t>()).fork(position.empties()).next();
  searcher_.clear();  // or a weak level would know what a hint had found
  const auto report = [&](const SearchResult& result) { progress_(analysis_to_json(result)); };
  return engine::search_at_skill(searcher_, position, request.at("level").get<int>(), seed, 0, report)
      .lines.front()
      .move;
}

Json Searches::hint(const Json& request) {
  searcher_.clear();
  return analysis_to_json(searcher_.search(position_of(request), limits_of(request)));
}

SearchResult Searches::search_every_move(const Json& request, const alphabeta::Searcher::Listener& report) {
  const Position position = position_of(request);
  SearchLimits limits = limits_of(request);
  limits.lines = static_cast<int>(position.legal_moves().size());
  return searcher_.search(position, limits, report);
}

Json Searches::analyse(const Json& request) {
  const auto report = [&](const SearchResult& result) { progress_(analysis_to_json(result)); };
  return analysis_to_json(search_every_move(request, report));
}

Json Searches::judge(const Json& request) {
  const SearchResult result = search_every_move(request, {});
  const engine::MoveLoss loss =
      engine::judge_move(engine::candidates_of(result), request.at("played").get<Move>());
  Json json = {{"best", line_to_json(loss.best.move, loss.best.margin(), loss.best.line)},
               {"played", line_to_json(loss.played.move, loss.played.margin(), loss.played.line)},
               {"exact", loss.best.exact},
               {"analysis", analysis_to_json(result)}};
  if (!loss.verdict().empty()) json["severity"] = loss.verdict();
  return json;
}

Json Searches::network(const Json& request) const {
  const Position position = position_of(request);
  model::Batch batch = model::batch_of(model_.game, {&position, 1});
  model_.exact()->evaluate(batch);
  std::vector<float> policy(model_.game.squares());
  for (int index = 0; const Move square : position.legal_squares()) policy[square] = batch.priors(0)[index++];

  std::vector<float> ownership = model::predict_ownership(*model_.weights, position);
  for (float& owner : ownership)
    owner = std::clamp(position.to_move() == kBlack ? owner : -owner, -1.0F, 1.0F);
  return {{"policy", policy}, {"ownership", ownership}};
}

}  // namespace outflank::web
