#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "arena/tune/tuner.h"
#include "cli/flags/match_flags.h"
#include "cli/program.h"
#include "cli/terminal/json_line.h"
#include "common/error.h"
#include "common/files.h"
#include "common/progress.h"
#include "report/chart_page.h"

namespace outflank::cli {
namespace {

class TuneCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PLAYER", player_, kPlayerHelp);
    arguments.repeated("--vary", ranges_, "OPTION=LOW,HIGH: a numeric option of the player, and its range");
    arguments.required("--dir", directory_,
                       "Where the steps and their chart go; run again to go on from them");
    match_flags_.declare(arguments, "Games in all, those of earlier runs included (10000)");
    arguments.bounded("--batch", batch_, 2, 4096,
                      "Games for each step, an even number; no more than these run at once");
    arguments.flag("--json", json_, "Print one JSON object");
    flags_.declare(arguments);
  }

  int run() override {
    constexpr int kDefaultTuningGames = 10'000;
    if (ranges_.empty()) throw InputError("tune needs --vary OPTION=LOW,HIGH");
    if (batch_ % 2 != 0)
      throw InputError("--batch must be even, so that each opening is played from both sides");
    const arena::VariedPlayer player(player_, flags_.load(player_), ranges_);
    const arena::MatchOptions match =
        match_flags_.prepare({flags_.fixed_game(), flags_.seed(), flags_.threads(), kDefaultTuningGames});
    if (const Game& game = match_flags_.openings().game(); game.players > 2)
      throw InputError("tune needs a game for two players, which is not " + game.name());
    std::vector players = {player.at(player.start())};
    match_flags_.admit(players);
    on_clock_ = match.clock.has_value();
    arena::Tuner tuner(player, match_flags_.openings(), match, batch_, directory_);

    return match_flags_.run([&] {
      std::string failure = tune(player, tuner, match.games);
      write_chart(player, tuner);
      json_ ? print_json(player, tuner) : print_table(player, tuner);
      return failure;
    });
  }

 private:
  // Returns an external engine's failure, if there is one.
  std::string tune(const arena::VariedPlayer& player, arena::Tuner& tuner, int games) {
    constexpr double kSecondsBetweenCharts = 30;
    const Interrupt& interrupt = Interrupt::from_signals();
    Progress progress;
    for (Stopwatch since_chart; !tuner.is_finished() && !interrupt.raised();) {
      progress.update(1.0 * tuner.games() / games, fmt::format("{} of {} games", tuner.games(), games));
      const arena::MatchResult match = tuner.step(interrupt);
      match_flags_.record(match);
      if (!match.failure.empty()) return match.failure;
      if (since_chart.seconds() < kSecondsBetweenCharts) continue;
      write_chart(player, tuner);
      since_chart = {};
    }
    return "";
  }

  [[nodiscard]] std::string name_at(const arena::VariedPlayer& player,
                                    const arena::ParameterValues& values) const {
    return (on_clock_ ? player.at(values).for_clock() : player.at(values)).name();
  }

  [[nodiscard]] std::filesystem::path chart_file() const {
    return std::filesystem::path(directory_) / "report.html";
  }

  void write_chart(const arena::VariedPlayer& player, const arena::Tuner& tuner) const {
    report::ChartPage page{
        .kind = "Outflank tuning",
        .title = player_,
        .summary = fmt::format("After {} games: {}", tuner.games(), name_at(player, tuner.values())),
        .x_label = "Games"};
    for (std::size_t i = 0; i < player.parameters().size(); ++i) {
      report::ChartPage::Line line{.name = player.parameters()[i].name, .points = {{0, player.start()[i]}}};
      for (const arena::TuningStep& step : tuner.steps())
        line.points.push_back({static_cast<double>(step.games), step.values[i]});
      page.charts.push_back({line.name, {line}});
    }
    write_file(chart_file(), report::draw_chart_page(page));
  }

  void print_table(const arena::VariedPlayer& player, const arena::Tuner& tuner) const {
    const arena::ParameterValues start = player.rounded(player.start());
    const arena::ParameterValues tuned = player.rounded(tuner.values());
    fmt::print("{:24} {:>10} {:>10} {:>10} {:>10}\n", "option", "low", "high", "start", "tuned");
    for (std::size_t i = 0; i < tuned.size(); ++i) {
      const arena::Parameter& parameter = player.parameters()[i];
      fmt::print("{:24} {:10} {:10} {:10} {:10}\n", parameter.name, parameter.low, parameter.high, start[i],
                 tuned[i]);
    }
    fmt::print(
        "\nAfter {} games: {}\nThe chart is {}. Before you rely on these values, test them with eval "
        "--sprt.\n",
        tuner.games(), name_at(player, tuned), chart_file().string());
  }

  void print_json(const arena::VariedPlayer& player, const arena::Tuner& tuner) const {
    nlohmann::ordered_json line = {{"player", name_at(player, tuner.values())}, {"games", tuner.games()}};
    for (std::size_t i = 0; const double value : player.rounded(tuner.values()))
      line["values"][player.parameters()[i++].name] = value;
    print_json_line(line);
  }

  std::string player_;
  std::vector<std::string> ranges_;
  std::string directory_;
  int batch_ = 16;
  bool json_ = false;
  bool on_clock_ = false;
  MatchFlags match_flags_;
  PlayerFlags flags_;
};

}  // namespace

std::unique_ptr<Command> tune_command() { return std::make_unique<TuneCommand>(); }

}  // namespace outflank::cli
