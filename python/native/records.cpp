#include <fmt/core.h>
#include <nanobind/operators.h>

#include "common/error.h"
#include "python/native/bindings.h"
#include "python/native/job_runner.h"
#include "records/game_builder.h"
#include "records/reader.h"
#include "records/transcript.h"
#include "records/writer.h"

namespace outflank::python {
namespace {

using records::Record;
using Names = std::vector<std::string>;

Record make_record(const Position& start, const Names& moves, const Names& players, const std::string& event,
                   const std::string& date) {
  if (players.size() > start.players())
    throw InputError(fmt::format("{} names are too many for {} players", players.size(), start.players()));
  records::GameBuilder builder(start);
  for (const std::string& move : moves) builder.play(move);
  Record record = builder.finish();
  for (Seat seat = 0; seat < players.size(); ++seat) record.player(seat) = players[seat];
  record.event = event;
  record.date = date;
  return record;
}

Names moves_of(const Record& record) {
  std::vector<Move> moves = record.moves;
  std::erase(moves, kPass);
  return names_of(moves, record.start.size());
}

Names players_of(const Record& record) {
  Names names(record.start.players());
  for (Seat seat = 0; seat < names.size(); ++seat) names[seat] = record.player(seat);
  return names;
}

std::vector<Position> positions_of(const Record& record) {
  std::vector<Position> positions;
  Position position = record.start;
  for (const Move move : record.moves) {
    if (move != kPass) positions.push_back(position);
    position.play(move);
  }
  while (position.must_pass()) position.play(kPass);
  positions.push_back(position);
  return positions;
}

std::map<std::string, int> scores_of(const Record& record) {
  std::map<std::string, int> scores;
  for (const auto& [move, score] : record.scores) scores[move_name(move, record.start.size())] = score;
  return scores;
}

// What a pickle holds: make_record()'s arguments, and then the scores, verdict, annotations and clocks.
using Scores = std::vector<std::pair<Move, int>>;
using Verdict = std::optional<std::pair<int, int>>;
using Annotations = std::vector<std::pair<std::optional<double>, std::optional<double>>>;
using Clocks = std::array<std::optional<std::array<double, 3>>, 2>;
using RecordState =
    std::tuple<Position, Names, Names, std::string, std::string, Scores, Verdict, Annotations, Clocks>;

RecordState state_of(const Record& record) {
  Scores scores;
  Verdict verdict;
  Annotations annotations;
  Clocks clocks;
  scores.reserve(record.scores.size());
  annotations.reserve(record.annotations.size());
  for (const auto& [move, score] : record.scores) scores.emplace_back(move, score);
  if (record.verdict) verdict = {record.verdict->margin, static_cast<int>(record.verdict->reason)};
  for (const auto& [evaluation, seconds] : record.annotations) annotations.emplace_back(evaluation, seconds);
  for (const Seat seat : {kBlack, kWhite}) {
    if (const auto& clock = record.clocks[seat])
      clocks[seat] = {clock->seconds, clock->increment, clock->extension};
  }
  return {record.start, moves_of(record), players_of(record), record.event, record.date,
          scores,       verdict,          annotations,        clocks};
}

Record record_of(const RecordState& state) {
  const auto& [start, moves, players, event, date, scores, verdict, annotations, clocks] = state;
  Record record = make_record(start, moves, players, event, date);
  for (const auto& [move, score] : scores) record.scores.push_back({move, score});
  if (verdict) {
    record.verdict = records::Verdict::stated(
        verdict->first, static_cast<records::Verdict::Reason>(verdict->second), start.game().squares());
  }
  for (const auto& [evaluation, seconds] : annotations) record.annotations.push_back({evaluation, seconds});
  for (const Seat seat : {kBlack, kWhite}) {
    if (const auto& clock = clocks[seat]) record.clocks[seat] = {(*clock)[0], (*clock)[1], (*clock)[2]};
  }
  return record;
}

void write_records(const std::filesystem::path& path, const nb::typed<nb::iterable, Record>& games) {
  records::RecordWriter writer(path);
  for (const nb::handle game : games) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (!nb::isinstance<Record>(game)) throw nb::type_error("only Records can be written");
    writer.write(nb::cast<const Record&>(game));
  }
  JobRunner().run([&] { writer.commit(); });
}

}  // namespace

void bind_records(nb::module_& module) {
  nb::class_<Record>(module, "Record", "A game, whole or not. A position from a problem file has no moves.")
      .def(
          "__init__",
          [](Record* self, const Position& start, const Names& moves, const Names& players,
             const std::string& event,
             const std::string& date) { new (self) Record(make_record(start, moves, players, event, date)); },
          "start"_a, "moves"_a = nb::tuple(), nb::kw_only(), "players"_a = nb::tuple(), "event"_a = "",
          "date"_a = "", "The moves must be legal. Forced passes may be left out.")
      .def_ro("start", &Record::start, "The position before the first move.")
      .def_prop_ro("moves", moves_of, "The moves' names, without passes.")
      .def_prop_ro("players", players_of, "Each seat's name, Black first; empty if it is unknown.")
      .def_ro("event", &Record::event, "The event's name; empty if it is unknown.")
      .def_ro("date", &Record::date, "The date, as the file gave it.")
      .def_prop_ro("result", &Record::result,
                   "Black's final margin, by the board or as the file states it; None for an open game.\n\n"
                   "A win without a score, as by resignation, is +1 or -1, which no finished game is.")
      .def_prop_ro("score", &Record::score, "As `result`, but None for a win without a score.")
      .def_ro("start_score", &Record::start_score,
              "The margin that the file gives `start`, for the side to move.")
      .def_prop_ro("scores", scores_of, "A problem's moves, with their exact margins for the side to move.")
      .def("positions", positions_of, "The position before each of `moves`, and then the last one.")
      .def(
          "end", [](const Record& record) { return positions_of(record).back(); },
          "The position after the last move.")
      // NOLINTNEXTLINE(misc-redundant-expression)
      .def(nb::self == nb::self, nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__",
           [](const Record& record) { return nb::hash(nb::cast(records::to_transcript(record))); })
      .def("__str__", records::to_transcript)
      .def("__repr__",
           [](const Record& record) {
             return fmt::format("<Record of {}: {}>", record.start.game().name(),
                                records::to_transcript(record));
           })
      .def("__getstate__",
           [](const Record& record) {
             return std::tuple(state_of(record), record.start_score, record.given_plies);
           })
      .def("__setstate__",
           [](Record* self, const std::tuple<RecordState, std::optional<int>, int>& state) {
             new (self) Record(record_of(std::get<0>(state)));
             std::tie(std::ignore, self->start_score, self->given_plies) = state;
           })
      .def("__setstate__",  // of a pickle from version 0.1
           [](Record* self, const RecordState& state) { new (self) Record(record_of(state)); });

  nb::class_<records::RecordReader>(module, "RecordReader")
      .def(nb::init<const std::filesystem::path&, const Game&>(), "path"_a, "game"_a)
      .def("next", [](records::RecordReader& reader) {
        if (PyErr_CheckSignals() != 0) throw nb::python_error();  // list() runs no Python code that would
        return reader.next();
      });
  module.def("write_records", write_records, "path"_a, "records"_a);
}

}  // namespace outflank::python
