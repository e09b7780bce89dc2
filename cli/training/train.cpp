#include "training/train.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <csignal>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "arena/ladder.h"
#include "arena/stats/verdict.h"
#include "cli/program.h"
#include "cli/terminal/json_line.h"
#include "common/error.h"
#include "common/progress.h"
#include "training/checkpoint/run_directory.h"
#include "training/cluster/cluster.h"
#include "training/cluster/coordinator.h"
#include "training/config/run_request.h"
#include "training/config/shipped_configs.h"

namespace outflank::cli {
namespace {

// As one word of a shell command, whatever it holds.
std::string shell_word(const std::string& text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '/' || c == '.' || c == '_' || c == '-';
  };
  if (std::ranges::all_of(text, plain)) return text;
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return word + "'";
}

void print_strength(const report::RunRatings& ratings) {
  if (const std::optional<arena::Elo> elo = ratings.final_elo()) {
    fmt::print("Its rating is {:.0f} Elo ({:.0f} to {:.0f}) at {} simulations a move.\n", elo->value,
               elo->low, elo->high, arena::kLadderSimulations);
  }
  if (ratings.start_match) fmt::print("{}\n", ratings.start_match->summary());
  const auto& match = ratings.closing_match;
  if (match && match->games > 0) {
    fmt::print("Against {} it scores {:.0f}% in {} games ({} wins, {} draws, {} losses).\n", match->opponent,
               100 * match->score, match->games, match->wins, match->draws, match->losses);
  }
  if (Interrupt::from_signals().raised()) {
    fmt::print("Its closing games were interrupted; the model is whole, and eval can measure it.\n");
  } else if (match && match->games == 0) {
    fmt::print("This network is too slow for a quick match against {}.\n", match->opponent);
  }
}

class Train final : public Command {
 public:
  explicit Train(std::string version) : version_(std::move(version)) {}

  void declare(Arguments& arguments) override {
    arguments.required("CONFIG", config_path_,
                       "A YAML file, a shipped config (" + training::shipped_config_names() +
                           "), or a run directory to resume with its own config");
    arguments.optional("--run-dir", directory_, "Where the run lives (runs/ plus the config's name)");
    arguments.repeated("--set", assignments_, "KEY=VALUE...: change settings of the config");
    arguments.optional("--threads", shorthands_["threads"], "Short for --set threads=N");
    arguments.optional("--device", shorthands_["device"], "Short for --set device=NAME");
    arguments.optional("--size", shorthands_["game.size"], "Short for --set game.size=N");
    arguments.optional("--variant", shorthands_["game.variant"], "Short for --set game.variant=NAME");
    arguments.flag("--dry-run", dry_run_, "Check the config, print it with every key resolved, and stop");
    arguments.flag("--json", json_, "Print the run's result as one JSON object");
  }

  int run() override {
    Ranks& ranks = training::join_job();
    if (!ranks.is_leader()) {
      training::Coordinator::follow(ranks, Interrupt::from_signals());
      return 0;
    }
    try {
      const int status = lead(ranks);
      std::fflush(stdout);
      training::Coordinator::dismiss(ranks);
      return status;
    } catch (const InputError&) {
      // The other ranks are waiting for a message. After any other failure they may not be.
      training::Coordinator::dismiss(ranks);
      throw;
    }
  }

 private:
  int lead(Ranks& ranks) {
    for (const auto& [key, value] : shorthands_) {
      if (!value.empty()) assignments_.push_back(fmt::format("{}={}", key, value));
    }
    const auto [config, directory] = training::resolve_request(config_path_, directory_, assignments_);
    directory_ = directory;
    training::check_can_train(config, directory_, ranks);
    if (dry_run_) {
      fmt::print("{}", config.to_yaml());
      return 0;
    }

    std::signal(SIGPIPE, SIG_IGN);  // in `train | tee`, Ctrl-C ends the reader before the run has saved
    const Interrupt& interrupt = Interrupt::from_signals();
    const training::RunSummary summary = training::train(config, directory_, version_, interrupt, ranks);
    if (json_) {
      print_json(summary);
    } else {
      print_text(summary, arena::closing_opponent(config.game));
    }
    return interrupt.exit_status();
  }

  void print_json(const training::RunSummary& summary) const {
    nlohmann::ordered_json line = {{"run_dir", directory_},
                                   {"finished", summary.finished},
                                   {"games", summary.totals.games},
                                   {"steps", summary.totals.steps},
                                   {"seconds", summary.totals.seconds}};
    if (const std::optional<arena::Elo> elo = summary.ratings.final_elo())
      line.update({{"elo", elo->value}, {"elo_low", elo->low}, {"elo_high", elo->high}});
    if (const auto& match = summary.ratings.closing_match; match && match->games > 0)
      line["baseline"] = {{"opponent", match->opponent}, {"games", match->games}, {"score", match->score}};
    if (const auto& match = summary.ratings.start_match) {
      line["against_start"] = {{"model", match->model},
                               {"games", match->games},
                               {"lead", match->lead.value},
                               {"verdict", arena::verdict_name(arena::verdict_of(match->lead))}};
    }
    print_json_line(line);
  }

  void print_text(const training::RunSummary& summary, const std::string& opponent) const {
    if (!summary.finished) {
      if (training::Manifest::exists_in(directory_))
        fmt::print("The run is saved in {}. The same command resumes it.\n", directory_);
      return;
    }
    const report::Totals& totals = summary.totals;
    fmt::print("The run in {} is finished: {} in {}.\n", directory_,
               totals.games == 0 && totals.steps > 0 ? fmt::format("{} steps", totals.steps)
                                                     : fmt::format("{} games", totals.games),
               format_duration(totals.seconds));
    print_strength(summary.ratings);
    if (summary.was_finished) fmt::print("To train it further, raise stop.seconds or stop.games.\n");
    const char* const launcher = std::getenv("OUTFLANK_LAUNCHER");  // scripts/run names itself
    fmt::print(
        "\nNext:\n  {0} eval {1} --opponent {2}\n  {0} play {1}\n  {0} analyze {1} --moves \"\"\n  {0} "
        "export {1} --output "
        "{3}\n",
        shell_word(launcher != nullptr ? launcher : "outflank"), shell_word(directory_), opponent,
        shell_word(std::filesystem::path(directory_) / "model.onnx"));
  }

  std::string version_;
  std::string config_path_;
  std::string directory_;
  std::vector<std::string> assignments_;
  std::map<std::string, std::string> shorthands_;
  bool dry_run_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> train_command(const std::string& version) {
  return std::make_unique<Train>(version);
}

}  // namespace outflank::cli
