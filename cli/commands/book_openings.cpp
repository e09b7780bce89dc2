#include <fmt/core.h>

#include <atomic>

#include "book/load.h"
#include "book/starts.h"
#include "cli/commands/book.h"
#include "cli/flags/output_flag.h"
#include "cli/flags/player_flags.h"
#include "common/error.h"
#include "common/progress.h"
#include "records/writer.h"

namespace outflank::cli {
namespace {

class BookOpenings : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("BOOK", book_, kBookHelp);
    arguments.required("-o,--output", output_,
                       "A .txt, .ggf, .sgf, .pgn or .obf file, or - for standard output");
    arguments.bounded("--plies", options_.plies, 1, 256, "The length of each start");
    arguments.optional("--within", options_.within, "How many discs from level a start may be");
    arguments.bounded("--count", count_, 1, 10'000'000, "How many to write");
    arguments.optional(
        "--player", player_,
        "Judges random lines once the book's own run out; by default, the player that grew it");
    flags_.declare(arguments);
  }

  int run() override {
    if (!(options_.within >= 0)) throw InputError("--within must not be negative");
    const book::Book book = book::load_book(book_);
    if (options_.plies >= Position(book.game).empties())
      throw InputError(
          fmt::format("no start of {} plies leaves a move to play in {}", options_.plies, book.game.name()));
    records::RecordWriter writer(open_output(output_, {book_}),
                                 records::RecordWriter::Content::kGamesOrPositions);
    writer.check_holds(Position(book.game));
    options_.count = count_;
    options_.seed = flags_.seed();

    std::vector<records::Record> starts = book::balanced_starts(book, options_);
    const std::size_t from_book = starts.size();
    if (from_book < count_) starts = with_searches(book, judge(book, from_book));
    if (starts.size() < count_) {
      throw InputError(fmt::format(
          "only {} such starts could be found; ask for fewer, for more plies or for a wider --within",
          starts.size()));
    }
    for (const records::Record& start : starts) writer.write(start);
    writer.commit();
    fmt::print(stderr, "Wrote {} starts: {} from the book, and {} found by search.\n", count_, from_book,
               count_ - from_book);
    return 0;
  }

 private:
  // A book may come from anyone, so a command that it names is never run.
  engine::PlayerSpec judge(const book::Book& book, std::size_t from_book) {
    try {
      if (player_.empty() && (book.player.empty() || engine::PlayerSpec::parse(book.player).is_external()))
        throw InputError("the book does not name one of Outflank's own");
      engine::PlayerSpec spec = flags_.load(player_.empty() ? book.player : player_);
      if (flags_.fixed_game()) book.check_is_for(*flags_.fixed_game());
      if (!spec.traits().evaluates) throw InputError("that player has no values");
      return spec;
    } catch (const InputError& reason) {
      throw InputError(fmt::format("the book has only {} such starts, and more need a --player: {}",
                                   from_book, reason.what()));
    }
  }

  std::vector<records::Record> with_searches(const book::Book& book, const engine::PlayerSpec& spec) {
    const Interrupt never;
    options_.threads = spec.usable_threads(flags_.threads());
    std::vector<std::unique_ptr<engine::Player>> players;
    while (players.size() < options_.threads) players.push_back(spec.make(book.game, 1, never));
    Progress progress;
    std::atomic<int> judged = 0;
    return book::balanced_starts(book, options_, [&](const records::Record& line, int thread) {
      ++judged;
      if (thread == 0) progress.update(-1, fmt::format("{} random lines judged", judged.load()));
      players[thread]->new_game(0);
      return players[thread]->decide_one(engine::LiveGame(line), options_.seed).choice().margin();
    });
  }

  std::string book_;
  std::string output_;
  std::string player_;
  int count_ = 100;
  book::StartOptions options_;
  PlayerFlags flags_;
};

}  // namespace

std::unique_ptr<Command> book_openings_action() { return std::make_unique<BookOpenings>(); }

}  // namespace outflank::cli
