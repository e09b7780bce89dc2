#include <fmt/core.h>

#include <cstdio>

#include "arena/record_file.h"
#include "cli/flags/moves_flag.h"
#include "cli/flags/page_model.h"
#include "cli/flags/player_flags.h"
#include "cli/program.h"
#include "cli/terminal/analysis_report.h"
#include "common/error.h"
#include "common/progress.h"
#include "common/random.h"
#include "engine/analyst.h"
#include "web/page.h"

namespace outflank::cli {
namespace {

constexpr const char* kNoMoves = "\x01";  // --moves '' is the starting position, so empty cannot mean absent

class AnalyzeCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PLAYER", player_, kPlayerHelp);
    arguments.optional("FILE", file_, "Games or positions in any record format; each is taken at its end");
    arguments.optional("--moves", moves_, "Instead, this transcript, such as f5d6c3");
    arguments.optional("--game", game_, "Only this record of the file, counting from 1");
    arguments.flag("--every-ply", every_ply_, "Also the position before each move, beside the move played");
    arguments.bounded("--best", best_, 0, 256, "How many moves to show for a position");
    arguments.bounded("--worst", worst_, 0, 256,
                      "How many mistakes to show for a whole game; 0 looks for none");
    arguments.bounded("--exact", exact_empties_, 0, 64,
                      "The solver judges moves from this many empty squares");
    arguments.optional("-o,--output", page_,
                       "Instead, write the review as a page for the browser: FILE.html");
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
    const auto count = static_cast<int>(records.size());
    const std::optional<int> only = whole_number("--game", game_, 1, count);
    const int first = only.value_or(1) - 1;
    const int end = only.value_or(count);
    if (!page_.empty()) return write_page(spec, {records.begin() + first, records.begin() + end});
    const Interrupt& interrupt = Interrupt::from_signals();
    try {
      const engine::AnalystOptions options{
          records.front().start.game(), spec.usable_threads(flags_.threads()), exact_empties_, flags_.seed()};
      engine::Analyst analyst(spec, options, interrupt);
      std::optional<engine::Analyst> reviewer;
      if (const auto adviser = spec.adviser(); worst_ > 0 && adviser && adviser->name() != spec.name())
        reviewer.emplace(*adviser, options, interrupt);
      for (int game = first; game < end; ++game) analyst.player().check_start(records[game].start);
      for (int game = first; game < end; ++game) {
        if (!json_ && count > 1) fmt::print("{}Game {}\n", game > first ? "\n" : "", game + 1);
        analyze(analyst, reviewer ? *reviewer : analyst, game, records[game], interrupt);
      }
    } catch (const engine::Interrupted&) {
      return interrupt.exit_status();
    }
    return 0;
  }

 private:
  [[nodiscard]] int write_page(const engine::PlayerSpec& spec, std::vector<records::Record> games) const {
    if (!page_.ends_with(".html"))
      throw InputError(fmt::format("--output {}: the name must end in .html", page_));
    if (json_) throw InputError("analyze takes either --output or --json");
    web::write_page(page_, page_model(spec, player_), web::PageStart{.review = std::move(games)});
    fmt::print("Wrote {}\n", page_);
    return 0;
  }

  void analyze(engine::Analyst& analyst, engine::Analyst& reviewer, int game, const records::Record& record,
               const Interrupt& interrupt) const {
    const bool is_whole = record.verdict || record.end().is_over();
    const bool reviews = worst_ > 0 && !record.moves.empty() && (every_ply_ || is_whole);
    if (!json_) print_heading(record);
    engine::LiveGame live(record.start);
    std::vector<Finding> findings;
    Progress progress;
    for (const Move move : record.moves) {
      if (reviews || every_ply_) {
        Finding& finding = findings.emplace_back(finding_at(game, live));
        finding.played = move;
        if (every_ply_) finding.decision = decide(analyst, finding, live, json_ ? best_ : 0);
        if (reviews) finding.loss = reviewer.loss(live, move, seed_for(finding));
        if (interrupt.raised()) throw engine::Interrupted();
        if (!every_ply_) progress.update(1.0 * findings.size() / record.moves.size(), "reviewing the game");
        if (every_ply_) json_ ? print_json(finding, record) : print_row(finding);
      }
      live.play(move);
    }
    progress.clear();

    Finding last = finding_at(game, live);
    last.decision = decide(analyst, last, live, best_);
    if (interrupt.raised()) throw engine::Interrupted();
    const auto mistakes = reviews ? std::optional(Mistakes(findings, worst_)) : std::nullopt;
    if (json_) {
      print_json(last, record, mistakes);
      return;
    }
    print_position(last);
    if (mistakes) print_mistakes(*mistakes, record);
    std::fflush(stdout);
  }

  static Finding finding_at(int game, const engine::LiveGame& live) {
    return {game + 1, static_cast<int>(live.record().moves.size()), live.position()};
  }

  [[nodiscard]] std::uint64_t seed_for(const Finding& finding) const {
    return Random(flags_.seed()).fork(finding.game - 1).fork(finding.ply).next();
  }

  engine::Decision decide(engine::Analyst& analyst, const Finding& finding, const engine::LiveGame& live,
                          int lines) const {
    analyst.player().new_game(0);  // so that the answer depends on the position alone
    engine::Decision decision =
        analyst.player().decide_one({.game = &live, .seed = seed_for(finding), .lines = lines});
    decision.best = analyst.best_moves(live, decision, lines);
    return decision;
  }

  std::string player_;
  std::string file_;
  std::string moves_ = kNoMoves;
  std::string game_;
  std::string page_;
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
