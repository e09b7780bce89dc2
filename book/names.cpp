#include "book/names.h"

#include <sstream>

#include "records/transcript.h"

namespace outflank::book {
namespace {

constexpr std::string_view kTraditionalNames =
    "f5d6\tPerpendicular opening\n"
    "f5d6c3d3c4\tTiger\n"
    "f5d6c3d3c4b3\tAubrey\n"
    "f5d6c3d3c4f4c5b3c2\tRose-Bill\n"
    "f5d6c3d3c4f4c5b3c2e6\tTamenori\n"
    "f5d6c3d3c4f4e3\tBrightwell\n"
    "f5d6c3d3c4f4e6\tLeader's Tiger\n"
    "f5d6c3d3c4f4f6\tStephenson\n"
    "f5d6c3d3c4f4f6b4\tKung\n"
    "f5d6c3d3c4f4f6f3\tComp'Oth\n"
    "f5d6c3d3c4f4f6g5\tNo-Kung\n"
    "f5d6c3g5\tBent Ganglion\n"
    "f5d6c4d3c5\tCat\n"
    "f5d6c4d3e6\tItalian\n"
    "f5d6c4g5\tGanglion\n"
    "f5d6c4g5c6\tSwallow\n"
    "f5d6c5f4d3\tHorse\n"
    "f5d6c5f4e3c6d3f3\tRalle\n"
    "f5d6c5f4e3c6d3f6e6d7\tRose\n"
    "f5d6c5f4e3c6d3f6e6d7e7\tGreenberg\n"
    "f5d6c5f4e3c6d3f6e6d7g4\tFlat\n"
    "f5d6c5f4e3c6d3f6e6d7g4c4\tRotating Flat\n"
    "f5d6c5f4e3c6d7\tBhagat\n"
    "f5d6c5f4e3c6e6\tInoue\n"
    "f5d6c5f4e3c6e6f6\tIago\n"
    "f5d6c5f4e3c6f3\tShaman\n"
    "f5d6c5f4e3d3\tMimura\n"
    "f5f4\tParallel opening\n"
    "f5f6\tDiagonal opening\n"
    "f5f6c4f4\tSemi-wing variation\n"
    "f5f6d3f4\tWing variation\n"
    "f5f6e6f4c3\tBuffalo\n"
    "f5f6e6f4c3c4\tHokuriku Buffalo\n"
    "f5f6e6f4c3d7f3\tMaruoka Buffalo\n"
    "f5f6e6f4e3\tCow\n"
    "f5f6e6f4e3c5c4\tRose-v-Toth\n"
    "f5f6e6f4e3c5c4d3c3\tLandau\n"
    "f5f6e6f4e3c5c4d3f3e2\tMaruoka\n"
    "f5f6e6f4e3c5c4e7\tTanida\n"
    "f5f6e6f4e3c5c4e7b5e2\tSailboat\n"
    "f5f6e6f4e3c5c4e7g4\tAircraft\n"
    "f5f6e6f4e3c5g5\tBat\n"
    "f5f6e6f4e3d6\tChimney\n"
    "f5f6e6f4g3\tRocket\n"
    "f5f6e6f4g4\tRaccoon Dog\n"
    "f5f6e6f4g5\tHeath\n"
    "f5f6e6f4g5d6\tHeath-Chimney\n"
    "f5f6e6f4g5e7d7\tIwasaki variation\n"
    "f5f6e6f4g5e7e3\tHeath-Bat\n"
    "f5f6e6f4g6\tSnake\n"
    "f5f6e6f4g7\tX-square opening\n";

}  // namespace

Names Names::traditional(const Game& game) {
  return game == Game::othello(8) ? parse(kTraditionalNames, game) : Names();
}

Names Names::parse(std::string_view text, const Game& game) {
  Names names;
  std::istringstream lines{std::string(text)};
  for (std::string transcript, name; std::getline(lines, transcript, '\t') && std::getline(lines, name);)
    names.add(records::parse_transcript(transcript, game), name);
  return names;
}

std::string Names::text() const {
  std::string text;
  for (const auto& [position, named] : names_) text += named.transcript + "\t" + named.name + "\n";
  return text;
}

void Names::add(const records::Record& line, const std::string& name) {
  names_[line.end().canonical()] = {records::to_transcript(line), name};
}

std::string Names::of(const Position& position) const {
  const auto found = names_.find(position.canonical());
  return found == names_.end() ? "" : found->second.name;
}

std::string Names::of(const records::Record& game) const {
  Position position = game.start;
  std::string latest = of(position);
  for (const Move move : game.moves) {
    position.play(move);
    if (std::string name = of(position); !name.empty()) latest = std::move(name);
  }
  return latest;
}

}  // namespace outflank::book
