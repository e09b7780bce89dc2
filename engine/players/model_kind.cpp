// The player `model`: its options, and the choice between tree search and alpha-beta.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "common/error.h"
#include "engine/players/alphabeta_player.h"
#include "engine/players/mcts_player.h"
#include "engine/players/solver_player.h"
#include "engine/skill.h"
#include "model/load.h"

namespace outflank::engine {
namespace {

// Every other option is for MCTS alone.
constexpr std::array<std::string_view, 4> kAlphaBetaKeys = {"depth", "nodes", "selective", "skill"};
constexpr std::array<std::string_view, 6> kSharedKeys = {"search",  "seconds",       "memory_mb",
                                                         "threads", "solve_empties", "path"};

// The search that an option belongs to, or "auto" for either.
std::string search_of(const std::string& key) {
  if (std::ranges::count(kSharedKeys, key) > 0) return "auto";
  return std::ranges::count(kAlphaBetaKeys, key) > 0 ? "alphabeta" : "mcts";
}

class ModelKind : public CopyableKind<ModelKind> {
 public:
  void declare(Settings& settings) override {
    mcts_.declare(settings);  // `seconds` and `memory_mb` serve both searches
    settings.choice("search", search_, {"auto", "mcts", "alphabeta"}, "The kind of search");
    settings.number("depth", depth_, 1, 256, "Alpha-beta: plies to look ahead");
    settings.number("nodes", nodes_, 1, 1e15, "Alpha-beta: nodes a move");
    settings.flag("selective", selective_, "Alpha-beta: prune unlikely lines, and solve the endgame early");
    settings.number("skill", skill_, 1, kTopSkill, "Alpha-beta: a level for people to play against");
    settings.number("threads", threads_, 1, 1024, "Threads for one search");
    settings.number("solve_empties", solve_empties_, 0, 64, "The exact solver plays from this many empties");
    declare_text(settings, "path", source_.path, "The model");
  }

  void resolve(const std::set<std::string>& given) override {
    if (!source_.model) check_path();
    named_search_ = given.contains("search") ? search_ : "auto";
    for (const std::string& key : given) {
      const std::string wanted = search_of(key);
      if (wanted == "auto") continue;
      if (named_search_ != "auto" && named_search_ != wanted)
        throw InputError(
            fmt::format("{} is for search={}, and the other options ask for {}", key, wanted, named_search_));
      named_search_ = wanted;
    }
    has_limit_ = given.contains("simulations") || mcts_.seconds > 0 || depth_ > 0 || nodes_ > 0 || skill_ > 0;
    has_memory_ = given.contains("memory_mb");
    has_solve_empties_ = given.contains("solve_empties");
    if (mcts_.simulations == 0 && mcts_.seconds == 0 && solve_empties_ > 0)
      throw InputError("simulations=0 is the network alone, so it cannot have solve_empties");
    if (skill_ > 0 && (depth_ > 0 || nodes_ > 0 || mcts_.seconds > 0))
      throw InputError("skill sets the limits of the search, so it cannot have depth, nodes or seconds");
    settle();
  }

  [[nodiscard]] bool lists(const std::string& key) const override {
    if (search_of(key) != "auto" && search_of(key) != search_) return false;
    if (key == "simulations") return !is_timed();
    if (key == "seconds") return mcts_.seconds > 0;
    if (key == "depth") return depth_ > 0;
    if (key == "nodes") return nodes_ > 0;
    if (key == "skill") return skill_ > 0;
    if (key == "threads") return threads_ > 0;
    return search_ != "auto" ||
           (key == "memory_mb" ? has_memory_ : key != "solve_empties" || has_solve_empties_);
  }

  [[nodiscard]] PlayerTraits traits() const override {
    return {.evaluates = true,
            .evaluates_every_seat = true,
            .gives_lines = is_alphabeta() || is_timed() || mcts_.simulations > 0,
            .ranks_moves = is_alphabeta() && skill_ == 0 && solve_empties_ == 0,
            .uses_seed = skill_ > 0,
            .timed = mcts_.seconds > 0,
            .exact_empties = has_solve_empties_ ? solve_empties_ : 0,
            .threads = threads_};
  }

  void check_plays(const Game& game) const override {
    if (solve_empties_ > 0) check_has_solver(game);
  }

  [[nodiscard]] std::unique_ptr<Player> make(const PlayerContext& context) const override {
    if (!source_.model) throw std::logic_error("the player's model is not loaded");
    std::unique_ptr<Player> player =
        is_alphabeta() ? make_alphabeta(*source_.model, context) : make_mcts(*source_.model, context);
    if (solve_empties_ == 0) return player;
    return with_solver(std::move(player), {solve_empties_, mcts_.seconds}, context);
  }

  [[nodiscard]] const ModelSource* model_source() const override { return &source_; }

  bool set_model(const ModelSource& source) override {
    source_ = source;
    return settle();
  }

  bool use_clock() override {
    if (has_limit_) return false;
    has_limit_ = uses_game_clock_ = true;
    depth_ = 0;
    return settle();
  }

  bool use_depth(int depth) override {
    if (has_limit_) return false;
    has_limit_ = is_controlled_ = true;
    depth_ = depth;
    // For MCTS, depth 4 gives the default search, and every two more double it.
    mcts_.simulations = static_cast<int>(std::min(50 * std::exp2(depth / 2.0), 1e6));
    return settle();
  }

  // Each level has four times the simulations of the one below, and the first is the network alone.
  bool use_level(int level) override {
    replace_limits("mcts");
    mcts_.simulations = level == 1 ? 0 : 1 << 2 * (level - 1);
    if (level == 1) has_solve_empties_ = false;
    return settle();
  }

  bool use_skill(int skill) override {
    replace_limits("alphabeta");
    skill_ = skill;
    has_solve_empties_ = false;
    return settle();
  }

  // Advice is best in discs, so a player that leaves its search open gives it by alpha-beta.
  bool become_adviser() override {
    if (skill_ == 0 && (has_limit_ || named_search_ != "auto" || !suits_alphabeta())) return true;
    replace_limits("alphabeta");
    depth_ = kDefaultDepth;
    return settle();
  }

 private:
  static constexpr int kDefaultDepth = 8;
  static constexpr int kSolveOnClockEmpties = 32;  // with_solver() tries only as far as the time allows

  [[nodiscard]] bool is_alphabeta() const { return search_ == "alphabeta"; }
  [[nodiscard]] bool is_timed() const { return mcts_.seconds > 0 || uses_game_clock_; }
  [[nodiscard]] bool suits_alphabeta() const {
    return source_.model && alphabeta::Searcher::serves(*source_.model);
  }

  void check_path() const {
    if (source_.path.empty()) throw InputError("path=MODEL is needed, as the last option");
    if (model::model_exists(source_.path)) return;
    const bool swallowed = source_.path.find(',') != std::string::npos;
    throw InputError(
        fmt::format("no model at '{}'{}", source_.path, swallowed ? "; path= must come last" : ""));
  }

  void replace_limits(const std::string& search) {
    named_search_ = search;
    mcts_.seconds = 0;
    nodes_ = depth_ = skill_ = 0;
    has_limit_ = true;
    uses_game_clock_ = is_controlled_ = false;
  }

  // "auto" stays open only while the choice waits for the model.
  [[nodiscard]] std::string chosen_search() const {
    if (named_search_ != "auto") return named_search_;
    if (!is_timed() && !is_controlled_) return "mcts";
    if (!source_.model) return "auto";
    return suits_alphabeta() ? "alphabeta" : "mcts";
  }

  // Chooses the search, and the defaults that depend on it. Call it after every change.
  bool settle() {
    search_ = chosen_search();
    if (is_alphabeta() && source_.model && !suits_alphabeta()) {
      throw InputError(
          "alpha-beta needs a pattern network of a two-player game; this model takes simulations=N or "
          "seconds=S");
    }
    if (is_alphabeta() && !has_limit_) depth_ = kDefaultDepth;
    if (!has_memory_)
      mcts_.memory_mb = is_alphabeta() ? alphabeta::SearchOptions().memory_mb : mcts::PlayOptions().memory_mb;
    if (!has_solve_empties_) {  // alpha-beta solves by itself
      const bool solves =
          search_ == "mcts" && is_timed() && source_.model && source_.model->game.traits().has_solver;
      solve_empties_ = solves ? kSolveOnClockEmpties : 0;
    }
    return true;
  }

  [[nodiscard]] std::unique_ptr<Player> make_mcts(const model::Model& model,
                                                  const PlayerContext& context) const {
    mcts::PlayOptions options = mcts_;
    if (uses_game_clock_) options.seconds = kUntilStopped;
    return mcts_player(model, options, context);
  }

  [[nodiscard]] std::unique_ptr<Player> make_alphabeta(const model::Model& model,
                                                       const PlayerContext& context) const {
    // Threads make the result vary, so a search of a fixed size takes them only if told to.
    const int threads = is_timed() || is_controlled_ || threads_ > 0 ? context.threads : 1;
    return alphabeta_player(model,
                            {{.selective = selective_, .threads = threads, .memory_mb = mcts_.memory_mb},
                             {.depth = depth_, .nodes = nodes_, .seconds = mcts_.seconds},
                             skill_},
                            context.interrupt);
  }

  // The options.
  mcts::PlayOptions mcts_;
  std::string search_ = "auto";
  int depth_ = 0;
  std::int64_t nodes_ = 0;
  bool selective_ = true;
  int skill_ = 0;
  int threads_ = 0;
  int solve_empties_ = 0;
  ModelSource source_;

  // What was asked for, as against filled in.
  std::string named_search_ = "auto";  // by `search`, or by an option that only one search has
  bool has_limit_ = false;
  bool has_memory_ = false;
  bool has_solve_empties_ = false;
  bool uses_game_clock_ = false;  // as its only limit
  bool is_controlled_ = false;    // its depth is a controller's
};

}  // namespace

std::unique_ptr<PlayerKind> model_kind() { return std::make_unique<ModelKind>(); }

}  // namespace outflank::engine
