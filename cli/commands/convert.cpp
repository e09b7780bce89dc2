#include <fmt/core.h>

#include <cstdint>
#include <nlohmann/json.hpp>

#include "cli/flags/output_flag.h"
#include "cli/flags/shared_flags.h"
#include "cli/program.h"
#include "cli/terminal/json_line.h"
#include "common/error.h"
#include "common/interrupt.h"
#include "common/progress.h"
#include "records/reader.h"
#include "records/writer.h"

namespace outflank::cli {
namespace {

class Convert : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.required(
        "INPUT", input_,
        "Games or positions: .txt, .obf, .ggf, .wtb, .sgf, .pgn, .csv, .json, .gam, or - for standard input");
    arguments.required("OUTPUT", output_,
                       "A .txt, .ggf, .sgf, .pgn or .obf file, or - for transcripts on standard output");
    game_.declare(arguments);
    arguments.flag("--skip-bad", skip_bad_, "Name each bad game on standard error, and go on without it");
    arguments.flag("--json", json_, "Print the number of games as JSON");
  }

  int run() override {
    if (output_ == "-" && json_)
      throw InputError("--json needs an OUTPUT file, as both would use standard output");
    const Interrupt& interrupt = Interrupt::from_signals();  // so that a stop removes the unfinished file
    records::RecordReader reader(input_, game_.game());
    reader.stop_on(interrupt);
    if (skip_bad_) {
      reader.skip_bad_games([this](const InputError& error) {
        ++skipped_;
        fmt::print(stderr, "Skipped {}\n", error.what());
      });
    }
    records::RecordWriter writer(open_output(output_, {input_}),
                                 records::RecordWriter::Content::kGamesOrPositions);
    copy(reader, writer);
    if (interrupt.raised()) return interrupt.exit_status();
    if (games_ == 0) throw InputError(fmt::format("{} holds no games", reader.name()));
    writer.commit();
    if (reader.lacks_wthor_names())
      fmt::print(stderr, "The players have no names: there is no WTHOR.JOU or WTH.JOU beside {}.\n",
                 reader.name());
    report(writer.format());
    return 0;
  }

 private:
  void copy(records::RecordReader& reader, records::RecordWriter& writer) {
    Progress progress;
    while (const std::optional<records::Record> record = reader.next()) {
      try {
        writer.write(*record);
      } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", reader.where(), error.what()));
      }
      last_game_ = record->start.game();
      had_scores_ = had_scores_ || !record->scores.empty();
      had_start_scores_ = had_start_scores_ || record->start_score;
      had_verdicts_ = had_verdicts_ || record->verdict;
      if (++games_ % 1000 == 0 && output_ != "-") progress.update(-1, fmt::format("{} games", games_));
    }
  }

  void report(records::RecordFormat format) const {
    if (had_scores_ && format != records::RecordFormat::kObf)
      fmt::print(stderr, "The moves' scores are left out: only OBF holds them.\n");
    if (had_start_scores_)
      fmt::print(stderr, "The positions' own scores are left out: OBF scores only moves.\n");
    if (format == records::RecordFormat::kTranscript) {
      if (had_verdicts_)
        fmt::print(stderr, "Results decided off the board are left out: transcripts hold only moves.\n");
      if (!last_game_.traits().has_standard_records) {
        fmt::print(stderr, "Transcripts do not name the game: read these as {}.\n", last_game_.name());
      } else if (last_game_.size != 8) {
        fmt::print(stderr, "Transcripts do not give the board's size: read these with --size {}.\n",
                   last_game_.size);
      }
    }
    if (json_) {
      nlohmann::ordered_json line = {{"games", games_}};
      if (skip_bad_) line["skipped"] = skipped_;
      print_json_line(line);
    } else if (output_ != "-") {
      fmt::print(stderr, "Wrote {} game{} to {}\n", games_, games_ == 1 ? "" : "s", output_);
    }
  }

  std::string input_;
  std::string output_;
  GameFlags game_;
  bool skip_bad_ = false;
  bool json_ = false;

  std::int64_t games_ = 0;
  std::int64_t skipped_ = 0;
  Game last_game_;
  bool had_scores_ = false;
  bool had_start_scores_ = false;
  bool had_verdicts_ = false;
};

}  // namespace

std::unique_ptr<Command> convert_command() { return std::make_unique<Convert>(); }

}  // namespace outflank::cli
