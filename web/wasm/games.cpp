#include <fmt/core.h>

#include "common/error.h"
#include "common/text.h"
#include "records/reader.h"
#include "records/writer.h"
#include "web/wasm/requests.h"

namespace outflank::web {
namespace {

Json position_to_json(const Position& position, const book::Names& names) {
  const auto both = [](auto of) { return Json{{"black", of(kBlack)}, {"white", of(kWhite)}}; };
  Json json = {
      {"cells", position.cells()},        {"side", side_name(position.to_move())},
      {"legal", position.legal_moves()},  {"over", position.is_over()},
      {"empties", position.empties()},    {"discs", both([&](Seat seat) { return position.discs(seat); })},
      {"margin", position.margin(kBlack)}};
  if (position.supply(kBlack)) json["supply"] = both([&](Seat seat) { return *position.supply(seat); });
  if (const std::string name = names.of(position); !name.empty()) json["name"] = name;
  json["key"] =
      fmt::format("{} {} {}", position.cells(), position.to_move(), position.supply(kBlack).value_or(0));
  return json;
}

// WTHOR keeps names in files of their own, which its reader finds beside the games.
bool holds_only_names(const std::filesystem::path& file) {
  const std::string extension = lower_case(file.extension().string());
  return extension == ".jou" || extension == ".trn";
}

void read_file_of_games(const std::string& name, const Game& game, Json& games, Json& problems) {
  records::RecordReader reader(name, game);
  reader.skip_bad_games([&](const InputError& error) { problems.push_back(error.what()); });
  while (const std::optional<records::Record> record = reader.next()) {
    if (record->start.game() == game) {
      games.push_back(game_to_json(*record));
    } else {
      problems.push_back(fmt::format("{} is {}, and this page plays {}", reader.where(),
                                     record->start.game().name(), game.name()));
    }
  }
}

void drop_last_pass(std::vector<Move>& moves) {
  if (!moves.empty() && moves.back() == kPass) moves.pop_back();
}

// `line` has all its moves from the start. One that only goes on from the game's end branches at the last
// move.
void add_variation(records::Record& record, std::vector<Move> line) {
  drop_last_pass(line);
  if (record.moves.empty()) return;
  const auto branch =
      std::mismatch(line.begin(), line.end(), record.moves.begin(), record.moves.end() - 1).first;
  if (branch != line.end()) record.remarks[branch - line.begin()].variations.emplace_back(branch, line.end());
}

}  // namespace

Json replay_game(const Json& request, const book::Book& book) {
  records::Record record = game_from_json(request.at("path"), book.game);
  Position position = record.start;
  Json positions = Json::array({position_to_json(position, book.names)});
  for (std::size_t ply = 0; ply < record.moves.size() || position.must_pass(); ++ply) {
    if (ply == record.moves.size()) record.moves.push_back(kPass);
    position.play(record.moves[ply]);
    positions.push_back(position_to_json(position, book.names));
  }
  return {{"moves", record.moves}, {"positions", std::move(positions)}};
}

Json read_games(const Json& request, const Game& game) {
  Json games = Json::array();
  Json problems = Json::array();
  for (const std::string& name : request.at("names").get<std::vector<std::string>>()) {
    try {
      if (!holds_only_names(name)) read_file_of_games(name, game, games, problems);
    } catch (const InputError& error) {
      problems.push_back(error.what());
    }
  }
  if (games.empty())
    throw InputError(problems.empty() ? "There is no game in that." : problems[0].get<std::string>());
  return {{"games", std::move(games)}, {"problems", std::move(problems)}};
}

Json write_game(const Json& request, const Game& game) {
  records::Record record = game_from_json(request.at("game"), game);
  const auto format = records::format_of_name("game." + request.at("format").get<std::string>()).value();
  if (format == records::RecordFormat::kObf) {
    const Position end = record.end();
    return fmt::format("{} {};\n", end.cells(), seat_letter(end.to_move()));
  }
  drop_last_pass(record.moves);
  for (const Json& line : request.at("variations")) add_variation(record, line.get<std::vector<Move>>());
  return records::record_text(record, format);
}

}  // namespace outflank::web
