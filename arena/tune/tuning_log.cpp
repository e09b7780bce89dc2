#include "arena/tune/tuning_log.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "common/error.h"
#include "common/files.h"

namespace outflank::arena {
namespace {

void check_same_setup(const std::filesystem::path& file, const nlohmann::json& wanted) {
  const nlohmann::json kept = nlohmann::json::parse(read_file(file), nullptr, /*allow_exceptions=*/false);
  if (!kept.is_object()) throw InputError(fmt::format("{} is damaged", file.string()));
  for (const auto& [key, value] : wanted.items()) {
    if (const nlohmann::json old = kept.value(key, nlohmann::json()); old != value) {
      throw InputError(fmt::format("{} holds a tuning with {} {}, not {}; use another directory",
                                   file.parent_path().string(), key, old.dump(), value.dump()));
    }
  }
}

}  // namespace

TuningLog::TuningLog(const std::filesystem::path& directory, const std::map<std::string, std::string>& setup,
                     std::vector<Parameter> parameters)
    : steps_file_(directory / "steps.jsonl"), parameters_(std::move(parameters)) {
  if (std::error_code error; !std::filesystem::create_directories(directory, error) && error)
    throw InputError(fmt::format("cannot make the directory {}: {}", directory.string(), error.message()));
  if (!lock_.emplace(directory).acquire())
    throw InputError(fmt::format("{} is in use by another process", directory.string()));
  const std::filesystem::path setup_file = directory / "tune.json";
  const std::string text =
      nlohmann::json(setup).dump(2, ' ', false, nlohmann::json::error_handler_t::replace);
  remove_abandoned_files(directory);
  if (std::filesystem::exists(setup_file)) {
    check_same_setup(setup_file, nlohmann::json::parse(text));
  } else if (std::filesystem::is_empty(directory)) {
    write_file(setup_file, text + "\n");
  } else {
    throw InputError(fmt::format("{} is not empty, and holds no tuning", directory.string()));
  }
  if (std::filesystem::exists(steps_file_)) read_steps();
}

void TuningLog::read_steps() {
  std::string text = read_file(steps_file_);
  if (!text.empty() && !text.ends_with('\n')) {  // the power failed in mid-line
    text.erase(text.rfind('\n') + 1);
    write_file(steps_file_, text);
  }
  std::istringstream lines(text);
  int line_number = 0;
  for (std::string line; std::getline(lines, line);) {
    ++line_number;
    try {
      const nlohmann::json object = nlohmann::json::parse(line);
      TuningStep step{.games = object.at("games").get<int>()};
      for (const Parameter& parameter : parameters_)
        step.values.push_back(object.at("values").at(parameter.name).get<double>());
      steps_.resize(std::min(steps_.size(), object.at("step").get<std::size_t>()));
      steps_.push_back(std::move(step));
    } catch (const nlohmann::json::exception&) {
      throw InputError(fmt::format("{}: line {} is damaged", steps_file_.string(), line_number));
    }
  }
}

void TuningLog::add(int number, const TuningStep& step) {
  nlohmann::ordered_json line = {{"step", number}, {"games", step.games}};
  for (std::size_t i = 0; i < parameters_.size(); ++i) line["values"][parameters_[i].name] = step.values[i];
  append_to_file(steps_file_, line.dump() + "\n");
  steps_.resize(number);
  steps_.push_back(step);
}

}  // namespace outflank::arena
