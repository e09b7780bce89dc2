#include <fmt/core.h>

#include <cmath>
#include <deque>

#include "arena/record_file.h"
#include "book/growth.h"
#include "book/load.h"
#include "cli/commands/book.h"
#include "cli/flags/output_flag.h"
#include "cli/flags/player_flags.h"
#include "cli/terminal/book_report.h"
#include "common/error.h"
#include "common/progress.h"
#include "engine/analyst.h"
#include "engine/watchdog.h"
#include "records/reader.h"

namespace outflank::cli {
namespace {

// A book is worth having only if it has looked further than a game has time for.
engine::PlayerSpec with_book_default(const engine::PlayerSpec& spec) {
  const model::Model* const model = spec.model();
  if (!spec.traits().leaves_search_open || model == nullptr || !alphabeta::Searcher::serves(*model))
    return spec;
  return engine::PlayerSpec::of(*model, "nodes=1000000").with_model(*model, spec.model_path());
}

class BookBuild : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("PLAYER", player_, kPlayerHelp);
    arguments.required("-o,--output", output_,
                       "The book: a .book file or Edax's .dat. One that exists is grown");
    arguments.optional("--positions", positions_,
                       "Stop once the book has searched this many, earlier ones included");
    arguments.optional("--seconds", seconds_, "Stop after this long");
    arguments.optional("--games", game_files_, "Count the moves of the games in these files");
    arguments.bounded("--game-plies", game_plies_, 1, 512, "How many plies of each game to count");
    arguments.optional("--names", names_file_,
                       "Names of openings: on each line a transcript, and then its name");
    arguments.optional("--ply-cost", ply_cost_,
                       "The discs that a line may give away to be one ply shorter; less is deeper");
    arguments.bounded("--exact", exact_empties_, 0, 64,
                      "The solver values moves from this many empty squares");
    arguments.flag("--json", json_, "Print the book's size and value as JSON");
    flags_.declare(arguments);
  }

  int run() override {
    const std::optional<int> positions = whole_number("--positions", positions_, 0, 100'000'000);
    check_flags(positions.has_value());
    const engine::PlayerSpec spec = with_book_default(flags_.load(player_));
    const bool searches = positions ? *positions > 0 : seconds_ > 0;
    if (searches && !spec.traits().evaluates)
      throw InputError(fmt::format("a book needs a player that has values, and '{}' has none", player_));
    Inputs inputs(game_files_.begin(), game_files_.end());
    inputs.insert(inputs.end(), {names_file_, spec.model_path()});
    check_output(output_, inputs);

    const book::BookLock lock(output_);
    book::Book book = open_book();
    spec.check_plays(book.game);
    if (!names_file_.empty()) add_names(book);
    for (const std::string& file : game_files_) add_games(book, file);
    const Interrupt& interrupt = Interrupt::from_signals();
    save(book);
    if (searches) grow(book, spec, positions, interrupt);
    print_book_written(book, output_, json_);
    return interrupt.exit_status();
  }

 private:
  void check_flags(bool has_positions) const {
    const bool has_files = !game_files_.empty() || !names_file_.empty();
    if (!(seconds_ >= 0)) throw InputError("--seconds must not be negative");
    if (!(ply_cost_ > 0) || ply_cost_ > 1000)
      throw InputError("--ply-cost must be above 0, and at most 1000");
    if (!has_positions && seconds_ == 0 && !has_files)
      throw InputError("book build needs --positions N or --seconds S");
    if (book::format_of(output_) == book::BookFormat::kEdax && has_files)
      throw InputError("Edax's books hold neither games nor names; write a .book file");
  }

  [[nodiscard]] book::Book open_book() const {
    if (!std::filesystem::exists(output_)) return book::Book(flags_.game());
    book::Book book = book::load_book(output_);
    if (flags_.fixed_game()) book.check_is_for(*flags_.fixed_game());
    return book;
  }

  void add_names(book::Book& book) const {
    int number = 0;
    for (const records::Record& line : arena::read_one_game(names_file_, book.game)) {
      ++number;
      if (line.event.empty() || line.start != Position(book.game))
        throw InputError(
            fmt::format("{}: opening {} is not a transcript followed by a name", names_file_, number));
      book.names.add(line, line.event);
    }
  }

  void add_games(book::Book& book, const std::string& file) const {
    Progress progress;
    records::RecordReader reader(file, book.game);
    std::int64_t games = 0;
    std::int64_t known = 0;
    while (const std::optional<records::Record> record = reader.next()) {
      if (const Game found = record->start.game(); found != book.game)
        throw InputError(
            fmt::format("{} is {}, but the book is for {}", reader.where(), found.name(), book.game.name()));
      if (!book.counts.add(*record, game_plies_)) ++known;
      if (++games % 1000 == 0) progress.update(-1, fmt::format("{} games of {}", games, reader.name()));
    }
    progress.clear();
    if (games == 0) throw InputError(fmt::format("{} holds no games", reader.name()));
    if (known > 0)
      fmt::print(stderr, "The book had already counted {} of the {} games of {}.\n", known, games,
                 reader.name());
  }

  void grow(book::Book& book, const engine::PlayerSpec& spec, std::optional<int> positions,
            const Interrupt& interrupt) {
    if (positions && book.values.positions() >= *positions) {
      fmt::print(stderr, "The book has searched that many positions already; ask for more to grow it.\n");
      return;
    }
    book.player = spec.name();
    const Stopwatch growing;
    const engine::Watchdog watchdog(interrupt, seconds_ > 0 ? seconds_ : HUGE_VAL);
    std::deque<engine::Analyst> analysts;
    while (analysts.size() < spec.usable_threads(flags_.threads()))
      analysts.emplace_back(spec, engine::AnalystOptions{book.game, 1, exact_empties_, flags_.seed()},
                            watchdog.interrupt());

    Progress progress;
    const auto on_position = [&] {
      const double size = book.values.positions();
      progress.update(
          std::max(positions ? size / *positions : 0, seconds_ > 0 ? growing.seconds() / seconds_ : 0),
          fmt::format("{} positions", book.values.positions()));
      if (since_save_.seconds() < save_interval_) return;
      book.values.back_up(Position(book.game));
      save(book);
    };
    const auto search = [&](const records::Record& line, int thread) -> std::vector<book::ValuedMove> {
      try {
        return analysts[thread].value_every_move(engine::LiveGame(line));
      } catch (const engine::Interrupted&) {
        return {};
      }
    };
    const book::GrowthOptions options = {positions ? *positions : SIZE_MAX, ply_cost_,
                                         static_cast<int>(analysts.size()), on_position};
    try {
      book::grow(book, options, search);
    } catch (const std::exception&) {  // such as an external engine's crash
      book.values.back_up(Position(book.game));
      save(book);
      throw;
    }
    save(book);
  }

  // A kill loses a few seconds of work, or more once the book is so large that saving it would take too much
  // time.
  void save(const book::Book& book) {
    constexpr double kLeastInterval = 2;
    constexpr double kIntervalPerSave = 30;
    const Stopwatch saving;
    book::save_book(book, output_);
    save_interval_ = std::max(kLeastInterval, kIntervalPerSave * saving.seconds());
    since_save_ = {};
  }

  std::string player_;
  std::string output_;
  std::string positions_;
  double seconds_ = 0;
  std::vector<std::string> game_files_;
  int game_plies_ = book::GameCounts::kUsualPlies;
  std::string names_file_;
  double ply_cost_ = book::GrowthOptions().ply_cost;
  int exact_empties_ = 16;
  bool json_ = false;
  PlayerFlags flags_;

  Stopwatch since_save_;
  double save_interval_ = 0;
};

}  // namespace

std::unique_ptr<Command> book_build_action() { return std::make_unique<BookBuild>(); }

}  // namespace outflank::cli
