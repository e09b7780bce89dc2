#include <cmath>
#include <csignal>

#include "book/starts.h"
#include "common/random.h"
#include "engine/review.h"
#include "engine/skill.h"
#include "model/model.h"
#include "web/wasm/requests.h"

namespace outflank::web {
namespace {

using alphabeta::SearchLimits;
using alphabeta::SearchResult;

Json line_to_json(const engine::Candidate& line) {
  return {{"move", line.move}, {"discs", line.margin()}, {"continuation", line.line}};
}

std::vector<engine::Candidate> ranked_moves(const Position& position, const SearchResult& result) {
  std::vector<engine::Candidate> ranked = engine::candidates_of(result, position.size());
  engine::equalise_symmetric_moves(position, ranked);
  return ranked;
}

Json analysis_to_json(const std::vector<engine::Candidate>& ranked, int depth, std::int64_t nodes) {
  Json json = {
      {"depth", depth}, {"exact", std::ranges::all_of(ranked, &engine::Candidate::exact)}, {"nodes", nodes}};
  for (const engine::Candidate& line : ranked) json["lines"].push_back(line_to_json(line));
  return json;
}

Json analysis_to_json(const Position& position, const SearchResult& result) {
  return analysis_to_json(ranked_moves(position, result), result.depth, result.nodes);
}

Json judgement_to_json(const engine::MoveLoss& loss) {
  Json json = {
      {"best", line_to_json(loss.best)}, {"played", line_to_json(loss.played)}, {"exact", loss.best.exact}};
  if (!loss.verdict().empty()) json["severity"] = loss.verdict();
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

Searches::Searches(const std::shared_ptr<const model::Weights>& weights, const book::Book& book,
                   Progress progress, bool (*is_unwanted)())
    : model_(model::make_model(weights)),
      book_(book),
      progress_(std::move(progress)),
      searcher_(model_,
                {.on_poll =
                     [this, is_unwanted] {
                       if (is_unwanted()) stop_.raise(SIGINT);
                     }},
                stop_) {}

Position Searches::position_of(const Json& request) const {
  return game_from_json(request.at("path"), model_.game).end();
}

// One of the book's balanced starts. Failing that, as XOT's were chosen: random moves, kept if a search finds
// them within two discs of level. A small board may have no such line, and then the most even one serves.
Json Searches::opening(const Json& request) {
  constexpr int kTries = 40;
  constexpr int kNodes = 20'000;
  constexpr float kLevel = 2;
  Random random(request.at("seed").get<std::uint64_t>());
  const std::vector<records::Record> starts =
      book::balanced_starts(book_, {.plies = model_.game.size, .within = kLevel, .seed = random.next()});
  if (!starts.empty()) return starts.front().moves;
  std::vector<Move> best;
  float least = INFINITY;
  for (int attempt = 0; attempt < kTries && least > kLevel && !stop_.raised(); ++attempt) {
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
  const auto report = [&](const SearchResult& result) { progress_(analysis_to_json(position, result)); };
  return engine::search_at_skill(searcher_, position, request.at("level").get<int>(), seed, 0, report)
      .lines.front()
      .move;
}

Json Searches::hint(const Json& request) {
  searcher_.clear();
  const Position position = position_of(request);
  return analysis_to_json(position, searcher_.search(position, limits_of(request)));
}

// Fills `ranked`, and returns the same as an analysis.
Json Searches::rank_every_move(const Json& request, std::vector<engine::Candidate>& ranked, bool reports) {
  const Position position = position_of(request);
  SearchLimits limits = limits_of(request);
  limits.lines = static_cast<int>(position.legal_moves().size());
  if (const auto known = book_.values.moves(position); limits.nodes > 0 && known.size() == limits.lines) {
    for (const book::ValuedMove& move : known)
      ranked.push_back(engine::candidate_of(book_.values, position, move));
    Json json = analysis_to_json(ranked, known.front().depth, 0);
    json["book"] = true;
    return json;
  }
  const SearchResult result = searcher_.search(position, limits, [&](const SearchResult& so_far) {
    if (reports) progress_(analysis_to_json(position, so_far));
  });
  ranked = ranked_moves(position, result);
  return analysis_to_json(ranked, result.depth, result.nodes);
}

Json Searches::analyse(const Json& request) {
  std::vector<engine::Candidate> ranked;
  return rank_every_move(request, ranked, true);
}

Json Searches::judge(const Json& request) {
  std::vector<engine::Candidate> ranked;
  Json analysis = rank_every_move(request, ranked, false);
  Json json = judgement_to_json(engine::judge_move(ranked, request.at("played").get<Move>()));
  json["analysis"] = std::move(analysis);
  return json;
}

Json Searches::review(const Json& request) {
  return judgement_to_json(engine::review_move(
      searcher_, position_of(request), request.at("played").get<Move>(), request.at("exact").get<int>()));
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
