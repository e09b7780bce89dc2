// The player `model`. Its options are in model_options.h, and search_choice.h fills in their defaults.

#include <fmt/core.h>

#include "common/error.h"
#include "engine/players/alphabeta_player.h"
#include "engine/players/mcts_player.h"
#include "engine/players/search_choice.h"
#include "engine/players/solver_player.h"
#include "model/load.h"

namespace outflank::engine {
namespace {

void check_model_path(const std::string& path) {
  if (path.empty()) throw InputError("path=MODEL is needed, as the last option");
  if (model::model_exists(path)) return;
  const bool swallowed = path.find(',') != std::string::npos;
  throw InputError(fmt::format("no model at '{}'{}", path, swallowed ? "; path= must come last" : ""));
}

class ModelKind : public CopyableKind<ModelKind> {
 public:
  void declare(Settings& settings) override {
    options_.declare(settings);
    declare_text(settings, "path", source_.path, "The model");
  }

  void resolve(const std::set<std::string>& given) override {
    if (!source_.model) check_model_path(source_.path);
    options_.check(given);
    request_ = {options_, given};
    is_resolved_ = true;
    choose_again();
  }

  [[nodiscard]] bool lists(const std::string& key) const override {
    if (const std::string search = search_of(key); search != "auto" && search != options_.search)
      return false;
    if (key == "simulations") return !request_.is_timed();
    if (key == "seconds") return options_.mcts.seconds > 0;
    if (key == "depth") return options_.depth > 0;
    if (key == "nodes") return options_.nodes > 0;
    if (key == "skill") return options_.skill > 0;
    if (key == "threads") return options_.threads > 0;
    if (key == "memory_mb" || key == "solve_empties")  // their defaults depend on the search
      return options_.search != "auto" || request_.given.contains(key);
    return !is_untuned(options_, key);
  }

  [[nodiscard]] PlayerTraits traits() const override {
    return {.evaluates = true,
            .evaluates_every_seat = true,
            .gives_lines = is_alphabeta() || request_.is_timed() || options_.mcts.simulations > 0,
            .ranks_moves = is_alphabeta() && options_.skill == 0 && options_.solve_empties == 0,
            .uses_seed = options_.skill > 0,
            .timed = options_.mcts.seconds > 0,
            .leaves_search_open = leaves_search_open(),
            .exact_empties = request_.options.solve_empties,
            .threads = options_.threads};
  }

  void check_plays(const Game& game) const override {
    if (options_.solve_empties > 0) check_has_solver(game);
  }

  [[nodiscard]] std::unique_ptr<Player> make(const PlayerContext& context) const override {
    if (!source_.model) throw std::logic_error("the player's model is not loaded");
    std::unique_ptr<Player> player =
        is_alphabeta() ? make_alphabeta(*source_.model, context) : make_mcts(*source_.model, context);
    if (options_.solve_empties == 0) return player;
    return with_solver(std::move(player), {options_.solve_empties, options_.mcts.seconds}, context);
  }

  [[nodiscard]] const ModelSource* model_source() const override { return &source_; }

  bool set_model(const ModelSource& source) override {
    source_ = source;
    if (is_resolved_) choose_again();
    return true;
  }

  bool use_strong_default() override { return use_default_limit(DefaultLimit::kOneSecond); }
  bool use_clock() override { return use_default_limit(DefaultLimit::kGameClock); }
  bool use_depth(int depth) override { return use_default_limit(DefaultLimit::kControllerDepth, depth); }

  bool use_skill(int skill) override {
    request_.switch_to_alphabeta();
    request_.options.skill = skill;
    request_.options.solve_empties = 0;
    choose_again();
    return true;
  }

  // A review searches every move of a game, so it does not take a second for each. It is best by alpha-beta,
  // which ranks all the moves in one search.
  bool use_for_advice() override {
    if (request_.default_limit == DefaultLimit::kOneSecond) request_.default_limit = DefaultLimit::kFixedSize;
    if (options_.skill > 0 ||
        (leaves_search_open() && source_.model && alphabeta::Searcher::serves(*source_.model)))
      request_.switch_to_alphabeta();
    choose_again();
    return true;
  }

 private:
  [[nodiscard]] bool is_alphabeta() const { return options_.search == "alphabeta"; }

  [[nodiscard]] bool leaves_search_open() const {
    return !request_.names_limit() && request_.options.search == "auto";
  }

  void choose_again() { options_ = choose_search(request_, source_.model ? &*source_.model : nullptr); }

  // Of a clock and a controller's depth, the first to be set stays.
  bool use_default_limit(DefaultLimit limit, int depth = 0) {
    if (!request_.is_limited_by(DefaultLimit::kFixedSize) &&
        !request_.is_limited_by(DefaultLimit::kOneSecond))
      return false;
    request_.default_limit = limit;
    request_.controller_depth = depth;
    choose_again();
    return true;
  }

  [[nodiscard]] std::unique_ptr<Player> make_mcts(const model::Model& model,
                                                  const PlayerContext& context) const {
    mcts::PlayOptions options = options_.mcts;
    if (request_.is_limited_by(DefaultLimit::kGameClock)) options.seconds = kUntilStopped;
    return mcts_player(model, options, context);
  }

  [[nodiscard]] std::unique_ptr<Player> make_alphabeta(const model::Model& model,
                                                       const PlayerContext& context) const {
    // Threads make the result vary, so a search of a fixed size takes them only if told to.
    const bool takes_threads =
        request_.is_timed() || request_.is_limited_by(DefaultLimit::kControllerDepth) || options_.threads > 0;
    return alphabeta_player(
        model,
        {{.selective = options_.selective,
          .threads = takes_threads ? context.threads : 1,
          .memory_mb = options_.mcts.memory_mb,
          .tuning = options_.tuning},
         {.depth = options_.depth, .nodes = options_.nodes, .seconds = options_.mcts.seconds},
         options_.skill},
        context.interrupt);
  }

  SearchRequest request_;
  ModelPlayerOptions options_;  // what the request comes to
  ModelSource source_;
  bool is_resolved_ = false;  // until then, `options_` holds what has been read
};

}  // namespace

std::unique_ptr<PlayerKind> model_kind() { return std::make_unique<ModelKind>(); }

}  // namespace outflank::engine
