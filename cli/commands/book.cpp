#include "cli/commands/book.h"

#include <fmt/core.h>

#include <map>

#include "book/load.h"
#include "cli/flags/moves_flag.h"
#include "cli/flags/output_flag.h"
#include "cli/program.h"
#include "cli/terminal/book_report.h"

namespace outflank::cli {
namespace {

class BookShow : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("BOOK", book_, kBookHelp);
    arguments.optional("--moves", moves_, "The position after this transcript, such as f5d6c3");
    arguments.flag("--json", json_, "Print it as JSON");
  }

  int run() override {
    const book::Book book = book::load_book(book_);
    print_book_position(book, parse_moves_flag(moves_, book.game), json_);
    return 0;
  }

 private:
  std::string book_;
  std::string moves_;
  bool json_ = false;
};

class BookConvert : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required("INPUT", input_, kBookHelp);
    arguments.required("OUTPUT", output_, "A .book or .dat file");
    arguments.flag("--json", json_, "Print the book's size as JSON");
  }

  int run() override {
    const bool is_for_edax = book::format_of(output_) == book::BookFormat::kEdax;
    check_output(output_, {input_});
    const book::BookLock lock(output_);
    book::Book book = book::load_book(input_);
    book::save_book(book, output_);
    if (is_for_edax && book.counts.games() > 0) {
      fmt::print(stderr, "The counts of games are left out: Edax's books hold only values.\n");
      book.counts = book::GameCounts(book.game);
    }
    print_book_written(book, output_, json_);
    return 0;
  }

 private:
  std::string input_;
  std::string output_;
  bool json_ = false;
};

class BookCommand : public Command {
 public:
  void declare(Arguments& arguments) override {
    const auto add = [&](const std::string& name, const std::string& help, std::unique_ptr<Command> action) {
      Arguments own = arguments.action(name, help, chosen_);
      action->declare(own);
      actions_[name] = std::move(action);
    };
    add("build", "Make a book or grow one, by search and from games", book_build_action());
    add("show", "Show a position's moves, with their values, games and names", std::make_unique<BookShow>());
    add("openings", "Write balanced starts for matches, as XOT has them", book_openings_action());
    add("convert", "Convert a book to or from Edax's format", std::make_unique<BookConvert>());
  }

  int run() override { return actions_.at(chosen_)->run(); }

 private:
  std::map<std::string, std::unique_ptr<Command>> actions_;
  std::string chosen_;
};

}  // namespace

std::unique_ptr<Command> book_command() { return std::make_unique<BookCommand>(); }

}  // namespace outflank::cli
