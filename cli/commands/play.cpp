#include <fmt/core.h>

#include <array>
#include <cstdio>
#include <ctime>
#include <random>

#include "cli/flags/moves_flag.h"
#include "cli/flags/page_model.h"
#include "cli/flags/player_flags.h"
#include "cli/program.h"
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
  std::tm parts{};
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, localtime_r(&now, &parts))};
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
    arguments.optional("--level", level_,
                       "Instead, the size of a model's tree search or the depth of alphabeta, from 1 to 10");
    arguments.optional("--moves", moves_, "Go on from this transcript, such as f5d6c3");
    arguments.optional("--save", file_, "Where the game goes: .pgn, .txt, .ggf or .sgf (game-DATE-TIME.pgn)");
    arguments.flag("--no-save", no_save_, "Write no file");
    arguments.flag("--web", web_, "Play in the browser, on a page that is written to outflank-play.html");
    flags_.declare(arguments, 0, "Fixes the opponent's choices; with 0, every game is different");
  }

  int run() override {
    if (no_save_ && !file_.empty()) throw InputError("play takes either --save FILE or --no-save");
    if (!skill_.empty() && !level_.empty()) throw InputError("play takes either --skill or --level");
    engine::PlayerSpec spec = flags_.load(player_);
    if (web_) return open_page(spec);
    if (const auto level = whole_number("--level", level_, 1, kTopLevel)) spec = spec.at_level(*level);
    if (const auto skill = whole_number("--skill", skill_, 1, engine::kTopSkill))
      spec = spec.at_skill(*skill);
    const Seat user = chosen_seat();
    const records::Record opening = parse_moves_flag(moves_, flags_.game());

    // The file is opened first, so that nobody plays a game that cannot be kept.
    std::optional<records::RecordWriter> writer;
    if (!no_save_) {
      if (file_.empty()) file_ = unused_file_name();
      writer.emplace(file_).check_holds(opening.start);
    }
    const Interrupt& interrupt = Interrupt::from_signals();
    const engine::AnalystOptions options{flags_.game(), spec.usable_threads(flags_.threads()),
                                         kExactHintEmpties,
                                         flags_.seed() != 0 ? flags_.seed() : std::random_device()()};
    try {
      TerminalGame game(spec, opening, user, options, interrupt);
      play_and_keep(game, writer);
    } catch (const engine::Interrupted&) {  // while an external engine was starting
      return interrupt.exit_status();
    }
    return interrupt.exit_status();
  }

 private:
  [[nodiscard]] int open_page(const engine::PlayerSpec& spec) const {
    constexpr const char* kPage = "outflank-play.html";
    if (!level_.empty()) throw InputError("the page's levels are those of --skill, not --level");
    if (!file_.empty()) throw InputError("--save does not go with --web: the page saves its own games");
    const web::PageStart start = {.opening = parse_moves_flag(moves_, flags_.game()),
                                  .human = chosen_seat(),
                                  .skill = whole_number("--skill", skill_, 1, engine::kTopSkill),
                                  .seed = flags_.seed() != 0 ? std::optional(flags_.seed()) : std::nullopt};
    const bool is_new_game = !moves_.empty() || start.human != kBlack || start.skill || start.seed;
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

  void play_and_keep(TerminalGame& game, std::optional<records::RecordWriter>& writer) const {
    try {
      game.play();
    } catch (const std::exception&) {  // an external engine has failed, or the terminal has gone
      keep(game.record(), writer);
      throw;
    }
    keep(game.record(), writer);
  }

  void keep(records::Record game, std::optional<records::RecordWriter>& writer) const {
    if (game.moves.empty()) return;
    // fmt would throw if the terminal had gone.
    std::puts(("Moves: " + records::to_transcript(game)).c_str());
    if (!writer) return;
    game.date = local_time("%Y.%m.%d");
    writer->write(game);
    writer->commit();
    if (file_ != "-") fmt::print("The game is saved in {}.\n", file_);
  }

  std::string player_;
  std::string side_ = "black";
  std::string skill_;
  std::string level_;
  std::string moves_;
  std::string file_;
  bool no_save_ = false;
  bool web_ = false;
  PlayerFlags flags_;
};

}  // namespace

std::unique_ptr<Command> play_command() { return std::make_unique<PlayCommand>(); }

}  // namespace outflank::cli
