#include "web/game_json.h"

namespace outflank::web {

using records::Record;
using records::Verdict;

const char* side_name(Seat seat) { return seat == kBlack ? "black" : "white"; }

Json game_to_json(const Record& record) {
  Json json = {{"moves", record.moves}};
  if (record.start != Position(record.start.game())) {
    json["start"] = {{"cells", record.start.cells()}, {"side", side_name(record.start.to_move())}};
  }
  const auto add = [&](const char* key, const std::string& text) {
    if (!text.empty()) json[key] = text;
  };
  add("black", record.black);
  add("white", record.white);
  add("event", record.event);
  add("date", record.date);
  if (const std::optional<int> result = record.result()) json["result"] = *result;
  if (record.verdict) json["verdict"] = static_cast<int>(record.verdict->reason);
  if (record.given_plies > 0) json["given"] = record.given_plies;
  if (record.moves.empty()) {
    for (const auto& [move, score] : record.scores)
      json["scores"].push_back({{"move", move}, {"discs", score}});
  }
  return json;
}

Record game_from_json(const Json& json, const Game& game) {
  Record record{.start = Position(game), .moves = json.at("moves").get<std::vector<Move>>()};
  if (const auto start = json.find("start"); start != json.end()) {
    const Seat side = start->at("side") == side_name(kBlack) ? kBlack : kWhite;
    record.start = record.start.with_cells(start->at("cells").get<std::string>(), side);
  }
  record.black = json.value("black", "");
  record.white = json.value("white", "");
  record.event = json.value("event", "");
  record.date = json.value("date", "");
  if (json.contains("verdict")) {
    record.verdict = Verdict::stated(json.at("result").get<int>(), json.at("verdict").get<Verdict::Reason>(),
                                     game.squares());
  }
  record.given_plies = json.value("given", 0);
  return record;
}

std::string json_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

}  // namespace outflank::web
