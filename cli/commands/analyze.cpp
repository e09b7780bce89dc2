#include <fmt/core.h>

#include <cstdio>

#include "arena/record_file.h"
#include "cli/flags/moves_flag.h"
#include "cli/flags/player_flags.h"
#include "cli/program.h"
#include "cli/terminal/analysis_report.h"
#include "common/error.h"
#include "common/progress.h"
#include "common/random.h"

namespace outflank::cli {
namespace {

constexpr const char* kNoMoves = "\x01";  // --moves '' is the starting position, so empty cannot mean absent

class AnalyzeCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PLAYER", player_, kPlayerHelp);
    arguments.optional("FILE", file_, "Games or positions in any record format; each is taken at its end");
    arguments.optional("--moves", moves_, "Instead, this transcript, such as f5d6c3");
    arguments.flag("--every-ply", every_ply_, "Also the position before each move, beside the move played");
    arguments.bounded("--best", best_, 0, 256, "How many moves to show for a position");
    arguments.bounded("--worst", worst_, 0, 256,
                      "How many mistakes to show for a whole game; 0 looks for none");
    arguments.bounded("--exact", exact_empties_, 0, 64,
                      "The solver judges moves from this many empty squares");
    arguments.flag("--json", json_, "One JSON object a position");
    flags_.declare(arguments);
  }

  int run() override {
    if (file_.empty() == (moves_ == kNoMoves))
      throw InputError("analyze takes either --moves TRANSCRIPT or a FILE");
    const engine::PlayerSpec spec = flags_.load(player_);
    const std::vector<records::Record> records = file_.empty()
                                                     ? std::vector{parse_moves_flag(moves_, flags_.game())}
                                                     : arena::read_one_game(file_, flags_.fixed_game());
    const Interrupt& interrupt = Interrupt::from_signals();
    try {
      engine::Analyst analyst(spec,
                              {records.front().start.game(), spec.usable_threads(flags_.threads()),
                               exact_empties_, flags_.seed()},
                              interrupt);
      for (const records::Record& record : records) analyst.player().check_start(record.start);
      for (int game = 0; game < records.size(); ++game) {
        if (!json_ && records.size() > 1) fmt::print("{}Game {}\n", game > 0 ? "\n" : "", game + 1);
        analyze(analyst, game, records[game], interrupt);
      }
    } catch (const engine::Interrupted&) {
      return interrupt.exit_status();
    }
    return 0;
  }

 private:
  void analyze(engine::Analyst& analyst, int game, const records::Record& record,
               const Interrupt& interrupt) const {
    const bool is_whole = record.verdict || record.end().is_over();
    const bool reviews = worst_ > 0 && !record.moves.empty() && (every_ply_ || is_whole);
    engine::LiveGame live(record.start);
    std::vector<Finding> findings;
    Progress progress;
    for (const Move move : record.moves) {
      if (reviews || every_ply_) {
        Finding& finding = findings.emplace_back(look(analyst, game, live, every_ply_ && json_ ? best_ : 0));
        finding.played = move;
        if (reviews) finding.loss = analyst.loss(live, finding.decision, move);
        if (interrupt.raised()) throw engine::Interrupted();
        if (!every_ply_) progress.update(1.0 * findings.size() / record.moves.size(), "reviewing the game");
        if (every_ply_) json_ ? print_json(finding) : print_row(finding);
      }
      live.play(move);
    }
    progress.clear();

    const Finding last = look(analyst, game, live, best_);
    if (interrupt.raised()) throw engine::Interrupted();
    const auto mistakes = reviews ? std::optional(Mistakes(findings, worst_)) : std::nullopt;
    if (json_) {
      print_json(last, mistakes);
      return;
    }
    print_position(last);
    if (mistakes) print_mistakes(*mistakes);
    std::fflush(stdout);
  }

  Finding look(engine::Analyst& analyst, int game, const engine::LiveGame& live, int best) const {
    const auto ply = static_cast<int>(live.record().moves.size());
    analyst.player().new_game(0);  // so that the answer depends on the position alone
    const engine::Decision decision =
        analyst.player().decide_one(live, Random(flags_.seed()).fork(game).fork(ply).next());
    return {game + 1, ply, live.position(), decision, analyst.best_moves(live, decision, best)};
  }

  std::string player_;
  std::string file_;
  std::string moves_ = kNoMoves;
  bool every_ply_ = false;
  int best_ = 5;
  int worst_ = 5;
  int exact_empties_ = 18;
  bool json_ = false;
  PlayerFlags flags_;
};

}  // namespace

std::unique_ptr<Command> analyze_command() { return std::make_unique<AnalyzeCommand>(); }

}  // namespace outflank::cli
