#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "arena/record_file.h"
#include "cli/json_line.h"
#include "cli/player_flags.h"
#include "cli/program.h"
#include "common/error.h"
#include "common/random.h"
#include "records/transcript.h"

namespace outflank {
namespace {

constexpr const char* kNoMoves = "\x01";  // --moves '' is the starting position, so empty cannot mean absent
constexpr std::size_t kChoicesShown = 5;

class AnalyzeCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PLAYER", player_, kPlayerHelp);
    arguments.optional("FILE", file_, "Games or positions in any record format; each is taken at its end");
    arguments.optional("--moves", moves_, "Instead, the position after this transcript, such as f5d6c3");
    arguments.flag("--every-ply", every_ply_, "Also the position before each move, beside the move played");
    arguments.flag("--json", json_, "One JSON object a position");
    flags_.declare(arguments);
  }

  int run() override {
    if (file_.empty() == (moves_ == kNoMoves))
      throw InputError("analyze takes either --moves TRANSCRIPT or a FILE");
    const PlayerSpec spec = flags_.load(player_);
    const std::vector<Record> records = read_games();
    const Interrupt& interrupt = Interrupt::from_signals();
    try {
      const auto player =
          spec.make(records.front().start.size(), spec.usable_threads(flags_.threads()), interrupt);
      for (const Record& record : records) player->check_start(record.start);
      if (!json_ && !file_.empty() && !every_ply_ && records.front().end().is_over()) {
        fmt::print(stderr, "The first game is finished; --every-ply analyses the positions on the way.\n");
      }
      if (!json_) fmt::print("  game  ply  side  played  move  value  discs  policy\n");
      for (int game = 0; game < records.size(); ++game) analyze(*player, game, records[game], interrupt);
    } catch (const Interrupted&) {
      return interrupt.exit_status();
    }
    return 0;
  }

 private:
  [[nodiscard]] std::vector<Record> read_games() const {
    if (!file_.empty()) return read_one_board(file_, flags_.fixed_size());
    try {
      return {parse_transcript(moves_, flags_.size())};
    } catch (const InputError& error) {
      throw InputError(fmt::format("--moves: {}", error.what()));
    }
  }

  void analyze(Player& player, int game, const Record& record, const Interrupt& interrupt) const {
    Table table(record.start);
    for (std::size_t ply = 0; ply <= record.moves.size(); ++ply) {
      const bool last = ply == record.moves.size();
      if (last || every_ply_) {
        player.new_game(0);  // so that the answer depends on the position alone
        const Decision decision = player.decide_one(table, Random(flags_.seed()).fork(game).fork(ply).next());
        if (interrupt.raised()) throw Interrupted();
        const std::string played = last ? "" : move_name(record.moves[ply], record.start.size());
        (json_ ? print_json : print_row)(game + 1, table, played, decision);
      }
      if (!last) table.play(record.moves[ply]);
    }
  }

  static void print_json(int game, const Table& table, const std::string& played, const Decision& decision) {
    const int size = table.position().size();
    JsonLine policy;
    for (const auto& [move, probability] : decision.policy) policy.real(move_name(move, size), probability);
    JsonLine line;
    line.whole("game", game).whole("ply", std::ssize(table.record().moves));
    line.text("to_move", table.position().to_move() == kBlack ? "black" : "white");
    if (!played.empty()) line.text("played", played);
    line.text("move", move_name(decision.move, size)).real("value", decision.value);
    if (decision.discs) line.real("discs", *decision.discs);
    line.object("policy", policy).print();
  }

  static void print_row(int game, const Table& table, const std::string& played, const Decision& decision) {
    const int size = table.position().size();
    std::vector<Analysis::Choice> choices = decision.policy;
    std::ranges::sort(choices, {},
                      [](const auto& choice) { return std::pair(-choice.probability, choice.move); });
    choices.resize(std::min(choices.size(), kChoicesShown));
    std::string policy = table.position().is_over() ? "  (the game is over)" : "";
    for (const auto& [move, probability] : choices) {
      if (probability >= 0.005)
        policy += fmt::format("  {} {:.0f}%", move_name(move, size), 100 * probability);
    }
    fmt::print("{:>6} {:>4}  {} {:>6} {:>5} {:>+6.2f} {:>6}{}\n", game, table.record().moves.size(),
               seat_name(table.position().to_move()), played, move_name(decision.move, size), decision.value,
               decision.discs ? fmt::format("{:+.1f}", *decision.discs) : "", policy);
    std::fflush(stdout);
  }

  std::string player_;
  std::string file_;
  std::string moves_ = kNoMoves;
  bool every_ply_ = false;
  bool json_ = false;
  PlayerFlags flags_;
};

}  // namespace

std::unique_ptr<Command> analyze_command() { return std::make_unique<AnalyzeCommand>(); }

}  // namespace outflank
