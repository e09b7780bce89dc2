#include <fmt/core.h>

#include <cstdio>

#include "arena/record_file.h"
#include "book/load.h"
#include "book/pretrained.h"
#include "cli/flags/moves_flag.h"
#include "cli/flags/output_flag.h"
#include "cli/flags/page_model.h"
#include "cli/flags/player_flags.h"
#include "cli/program.h"
#include "cli/terminal/analysis_report.h"
#include "cli/terminal/review_output.h"
#include "cli/terminal/review_summary.h"
#include "common/error.h"
#include "common/progress.h"
#include "common/random.h"
#include "engine/game_reviewer.h"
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
    arguments.optional("--name", name_,
                       "Only this player's games, and only their line of a summary or their mistakes");
    arguments.optional("--given", given_,
                       "The first plies were dealt, as 8 are in XOT, and are not reviewed");
    arguments.flag("--every-ply", every_ply_, "Also the position before each move, beside the move played");
    arguments.bounded("--best", best_, 0, 256, "How many moves to show for a position");
    arguments.bounded("--worst", worst_, 0, 256,
                      "How many mistakes to show for a whole game; 0 looks for none");
    arguments.bounded("--exact", exact_empties_, 0, 64,
                      "The solver judges moves from this many empty squares, however long it takes");
    arguments.flag("--summary", only_summary_, "Instead, a summary of each player's games");
    arguments.optional("--book", book_,
                       "The book that a summary goes by; by default the player's, or pretrained");
    arguments.optional("-o,--output", output_,
                       "Instead, write annotated games (.pgn, .ggf, .sgf), the mistakes as problems (.obf) "
                       "or a page (.html)");
    arguments.flag("--json", json_, "One JSON object a position, or with --summary a player");
    flags_.declare(arguments);
  }

  int run() override {
    if (file_.empty() == (moves_ == kNoMoves))
      throw InputError("analyze takes either --moves TRANSCRIPT or a FILE");
    if (json_ && !output_.empty() && !only_summary_)
      throw InputError("analyze takes either --output or --json");
    const engine::PlayerSpec spec = flags_.load(player_);
    read_records();
    if (!output_.empty()) check_output(output_, {file_, spec.model_path()});
    if (output_.ends_with(".html")) return write_page(spec);

    const Interrupt& interrupt = Interrupt::from_signals();
    const engine::AnalystOptions options{records_.front().start.game(), spec.usable_threads(flags_.threads()),
                                         exact_empties_, flags_.seed()};
    try {
      if (only_summary_ || !output_.empty()) {
        review_all(spec, options, interrupt);
      } else {
        show_all(spec, options, interrupt);
      }
    } catch (const engine::Interrupted&) {
      return interrupt.exit_status();
    }
    return interrupt.exit_status();
  }

 private:
  void read_records() {
    records_ = file_.empty() ? std::vector{parse_moves_flag(moves_, flags_.game())}
                             : arena::read_one_game(file_, flags_.fixed_game());
    const std::optional<int> only = whole_number("--game", game_, 1, static_cast<int>(records_.size()));
    const std::optional<int> given = whole_number("--given", given_, 0, kMaxSize * kMaxSize);
    for (int index = 0; index < records_.size(); ++index) {
      records::Record& record = records_[index];
      record.given_plies = given.value_or(record.given_plies);
      bool has_name = name_.empty();
      for (Seat seat = 0; seat < record.start.players(); ++seat)
        has_name = has_name || summary_name(record, seat) == name_;
      if (has_name && only.value_or(index + 1) == index + 1) chosen_.push_back(index);
    }
    if (chosen_.empty()) throw InputError(fmt::format("--name: no game has a player named '{}'", name_));
  }

  [[nodiscard]] int write_page(const engine::PlayerSpec& spec) const {
    if (only_summary_) throw InputError("a page has no --summary");
    web::PageStart start;
    for (const int index : chosen_) start.review.push_back(records_[index]);
    web::write_page(output_, page_model(spec, player_), start);
    fmt::print("Wrote {}\n", output_);
    return 0;
  }

  [[nodiscard]] ReviewSummary new_summary(const engine::PlayerSpec& spec, const Game& game) const {
    std::shared_ptr<const book::Book> book = spec.book().book;
    if (!book_.empty() || (!book && game == Game::othello(8)))
      book = std::make_shared<book::Book>(book::load_book(book_.empty() ? book::kPretrainedName : book_));
    if (book) book->check_is_for(game);
    return {book, name_, worst_};
  }

  engine::GameLosses review(engine::GameReviewer& reviewer, int index) const {
    Progress progress;
    const std::string status =
        records_.size() > 1 ? fmt::format("reviewing game {}", index + 1) : "reviewing the game";
    return reviewer.review(records_[index], [&](double done) { progress.update(done, status); });
  }

  // --summary and --output. An interrupt keeps the games that are finished, but never in place of a whole
  // file.
  void review_all(const engine::PlayerSpec& spec, const engine::AnalystOptions& options,
                  const Interrupt& interrupt) const {
    std::optional<ReviewOutput> output;
    if (!output_.empty()) output.emplace(Output(output_), options.game, "Outflank " + player_, name_);
    ReviewSummary summary = new_summary(spec, options.game);
    engine::GameReviewer reviewer(spec, options, interrupt);
    try {
      for (const int index : chosen_) {
        const engine::GameLosses losses = review(reviewer, index);
        summary.add(index + 1, records_[index], losses);
        if (output) output->add(index + 1, records_[index], losses);
      }
    } catch (const engine::Interrupted&) {
      if (output && std::filesystem::exists(output_)) output.reset();
    }
    if (output) output->commit();
    if (only_summary_) summary.print(json_);
  }

  void show_all(const engine::PlayerSpec& spec, const engine::AnalystOptions& options,
                const Interrupt& interrupt) const {
    const engine::PlayerSpec strong = spec.with_strong_default();
    engine::Analyst analyst(strong, options, interrupt);
    for (const int index : chosen_) analyst.player().check_start(records_[index].start);
    std::optional<engine::GameReviewer> reviewer;
    std::optional<ReviewSummary> summary;
    for (const int index : chosen_) {
      const records::Record& record = records_[index];
      if (!json_ && records_.size() > 1)
        fmt::print("{}Game {}\n", index != chosen_.front() ? "\n" : "", index + 1);
      if (!json_) print_heading(record);
      std::optional<engine::GameLosses> losses;
      if (worst_ > 0 && !record.moves.empty() && (every_ply_ || record.result())) {
        if (!reviewer) reviewer.emplace(spec, options, interrupt);
        losses = review(*reviewer, index);
        if (!summary && !json_ && chosen_.size() > 1) summary = new_summary(spec, options.game);
        if (summary) summary->add(index + 1, record, *losses);
      }
      show(analyst, index, losses, interrupt);
    }
    if (summary) summary->print(false);
  }

  void show(engine::Analyst& analyst, int index, const std::optional<engine::GameLosses>& losses,
            const Interrupt& interrupt) const {
    const records::Record& record = records_[index];
    engine::LiveGame live(record.start);
    std::vector<Finding> findings;
    for (const Move move : record.moves) {
      Finding& finding = findings.emplace_back(finding_at(index, live));
      finding.played = move;
      if (losses) finding.loss = (*losses)[finding.ply];
      if (every_ply_) {
        if (json_ || !finding.loss) finding.decision = decide(analyst, finding, live, json_ ? best_ : 0);
        if (interrupt.raised()) throw engine::Interrupted();
        json_ ? print_json(finding, record) : print_row(finding);
      }
      live.play(move);
    }

    Finding last = finding_at(index, live);
    last.decision = decide(analyst, last, live, best_);
    if (interrupt.raised()) throw engine::Interrupted();
    const auto mistakes = losses ? std::optional(Mistakes(findings, worst_)) : std::nullopt;
    if (json_) {
      print_json(last, record, mistakes);
      return;
    }
    print_position(last);
    if (mistakes) print_mistakes(*mistakes, record);
    std::fflush(stdout);
  }

  static Finding finding_at(int index, const engine::LiveGame& live) {
    return {index + 1, static_cast<int>(live.record().moves.size()), live.position()};
  }

  engine::Decision decide(engine::Analyst& analyst, const Finding& finding, const engine::LiveGame& live,
                          int lines) const {
    const std::uint64_t seed = Random(flags_.seed()).fork(finding.game - 1).fork(finding.ply).next();
    analyst.player().new_game(0);  // so that the answer depends on the position alone
    engine::Decision decision = analyst.player().decide_one({.game = &live, .seed = seed, .lines = lines});
    decision.best = analyst.best_moves(live, decision, lines);
    return decision;
  }

  std::string player_;
  std::string file_;
  std::string moves_ = kNoMoves;
  std::string game_;
  std::string name_;
  std::string given_;
  std::string book_;
  std::string output_;
  bool every_ply_ = false;
  bool only_summary_ = false;
  int best_ = 5;
  int worst_ = 5;
  int exact_empties_ = 18;
  bool json_ = false;
  PlayerFlags flags_;

  std::vector<records::Record> records_;
  std::vector<int> chosen_;  // indexes of records_
};

}  // namespace

std::unique_ptr<Command> analyze_command() { return std::make_unique<AnalyzeCommand>(); }

}  // namespace outflank::cli
