#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <ctime>
#include <random>

#include "arena/record_file.h"
#include "cli/flags/moves_flag.h"
#include "cli/flags/output_flag.h"
#include "cli/flags/page_model.h"
#include "cli/flags/player_flags.h"
#include "cli/program.h"
#include "cli/terminal/terminal_drill.h"
#include "cli/terminal/terminal_game.h"
#include "common/error.h"
#include "common/text.h"
#include "engine/skill.h"
#include "records/transcript.h"
#include "records/writer.h"
#include "web/page.h"

namespace outflank::cli {
namespace {

constexpr int kExactHintEmpties = 16;

std::string local_time(const char* format) {
  const std::time_t now = std::time(nullptr);
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, std::localtime(&now))};
}

std::string unused_file_name() {
  const std::string stem = local_time("game-%Y%m%d-%H%M%S");
  std::string name = stem + ".pgn";
  for (int copy = 2; std::filesystem::exists(name); ++copy) name = fmt::format("{}-{}.pgn", stem, copy);
  return name;
}

class PlayCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PLAYER", player_, kPlayerHelp);
    arguments.optional(
        "--side", side_,
        "Your colour: black (the default) or white; in Royal Reversi also red, green, blue or yellow");
    arguments.optional(
        "--skill", skill_,
        fmt::format("A model's level for people: from 1, for a first game, to {}, its full strength",
                    engine::kTopSkill));
    arguments.optional("--moves", moves_, "Go on from this transcript, such as f5d6c3");
    arguments.optional("--from", from_,
                       "Instead, find the best move in each position of this file, such as your mistakes");
    arguments.flag("--play-out", plays_out_, "With --from: play each position to the end");
    arguments.optional("--save", file_,
                       "The file to add the game to: .pgn, .txt, .ggf or .sgf (game-DATE-TIME.pgn)");
    arguments.flag("--no-save", no_save_, "Write no file");
    arguments.flag("--web", web_, "Play in the browser, on a page that is written to outflank-play.html");
    flags_.declare(arguments, 0, "Fixes the opponent's choices; with 0, every game is different");
  }

  int run() override {
    if (no_save_ && !file_.empty()) throw InputError("play takes either --save FILE or --no-save");
    if (!from_.empty() && !moves_.empty()) throw InputError("play takes either --from FILE or --moves");
    if (from_.empty() && plays_out_) throw InputError("--play-out needs --from FILE");
    engine::PlayerSpec spec = flags_.load(player_).with_strong_default();
    const std::vector<records::Record> starts =
        from_.empty() ? std::vector{parse_moves_flag(moves_, flags_.game())} : problems();
    if (web_) return open_page(spec, starts);
    const engine::PlayerSpec judge = adviser_for(spec, starts.front().start.game());
    if (const auto skill = whole_number("--skill", skill_, 1, engine::kTopSkill))
      spec = spec.at_skill(*skill);
    const Seat user = chosen_seat();
    if (!no_save_) open_archive(spec, starts);

    const Interrupt& interrupt = Interrupt::from_signals();
    const engine::AnalystOptions options{starts.front().start.game(), spec.usable_threads(flags_.threads()),
                                         kExactHintEmpties,
                                         flags_.seed() != 0 ? flags_.seed() : std::random_device()()};
    Prompt prompt(interrupt);
    std::optional<TerminalDrill> drill;
    try {
      if (!from_.empty() && !plays_out_) drill.emplace(judge, options, prompt, interrupt);
      for (int index = 0; index < starts.size() && !prompt.has_left() && !interrupt.raised(); ++index) {
        if (!from_.empty())
          fmt::print("{}Position {} of {}\n", index > 0 ? "\n" : "", index + 1, starts.size());
        if (drill && drill->ask(starts[index]) != TerminalDrill::Next::kPlayItOut) continue;
        TerminalGame game(spec, starts[index], from_.empty() ? user : starts[index].end().to_move(), options,
                          prompt, interrupt);
        play_and_keep(game, from_.empty() ? 0 : starts[index].moves.size());
      }
    } catch (
        const engine::Interrupted&) {  // while a move was being graded, or an external engine was starting
      fmt::print("\n");
    }
    if (drill) drill->print_total();
    return interrupt.exit_status();
  }

 private:
  // The records of --from that leave a move to play, with nothing of whose games they were.
  [[nodiscard]] std::vector<records::Record> problems() const {
    std::vector<records::Record> found;
    for (const records::Record& record : arena::read_one_game(from_, flags_.fixed_game())) {
      engine::LiveGame game(
          records::Record{.start = record.start, .moves = record.moves, .scores = record.scores});
      game.pass_if_forced();
      if (!game.position().is_over()) found.push_back(game.record());
    }
    if (found.empty()) throw InputError(fmt::format("{} has no position with a move to play", from_));
    return found;
  }

  // Before the first move, so that nobody plays a game that cannot be kept.
  void open_archive(const engine::PlayerSpec& spec, const std::vector<records::Record>& starts) {
    if (file_.empty()) file_ = unused_file_name();
    archive_.emplace(records::RecordWriter::adding_to(
        open_output(file_, {from_, spec.model_path()}, Output::Mode::kAppend), starts.front().start.game()));
    for (const records::Record& start : starts) archive_->check_holds(start.start);
  }

  [[nodiscard]] int open_page(const engine::PlayerSpec& spec,
                              const std::vector<records::Record>& starts) const {
    constexpr const char* kPage = "outflank-play.html";
    if (!file_.empty()) throw InputError("--save does not go with --web: the page saves its own games");
    web::PageStart start = {.human = chosen_seat(),
                            .skill = whole_number("--skill", skill_, 1, engine::kTopSkill),
                            .seed = flags_.seed() != 0 ? std::optional(flags_.seed()) : std::nullopt};
    if (from_.empty()) {
      start.opening = starts.front();
    } else {
      start.drill = starts;
    }
    const bool is_new_game =
        !moves_.empty() || !from_.empty() || start.human != kBlack || start.skill || start.seed;
    web::write_page(kPage, page_model(spec, player_), is_new_game ? std::optional(start) : std::nullopt);
    fmt::print("Wrote {}. Open it in a browser, if none opens.\n", kPage);
    std::fflush(stdout);
    web::open_in_browser(kPage);
    return 0;
  }

  [[nodiscard]] Seat chosen_seat() const {
    std::string names;
    for (Seat seat = 0; seat < flags_.game().players; ++seat) {
      if (lower_case(side_) == lower_case(seat_name(seat))) return seat;
      names += (seat > 0 ? ", " : "") + lower_case(seat_name(seat));
    }
    throw InputError(fmt::format("--side must be one of {}, not '{}'", names, side_));
  }

  // A game that has no more than `given` plies is not worth keeping.
  void play_and_keep(TerminalGame& game, std::size_t given) {
    try {
      game.play();
    } catch (const std::exception&) {  // an external engine has failed, or the terminal has gone
      keep(game.record(), given);
      throw;
    }
    keep(game.record(), given);
  }

  void keep(records::Record game, std::size_t given) {
    if (game.moves.size() <= given) return;
    // fmt would throw if the terminal had gone.
    std::puts(("Moves: " + records::to_transcript(game)).c_str());
    if (!archive_) return;
    game.date = local_time("%Y.%m.%d");
    game.scores.clear();
    archive_->write(game);
    archive_->commit();
    if (file_ != "-") fmt::print("The game is saved in {}.\n", file_);
  }

  std::string player_;
  std::string side_ = "black";
  std::string skill_;
  std::string from_;
  std::string moves_;
  std::string file_;
  bool no_save_ = false;
  bool plays_out_ = false;
  bool web_ = false;
  PlayerFlags flags_;
  std::optional<records::RecordWriter> archive_;
};

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<PlayCommand>(); }

}  // namespace outflank::cli
