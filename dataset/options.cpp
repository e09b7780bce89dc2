#include "dataset/options.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace outflank::dataset {
namespace {

// "a, b" or "[a, b]". A name that holds a comma is in double quotes.
std::vector<std::string> parse_list(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  std::istringstream stream{std::string(text)};
  std::vector<std::string> names;
  for (std::string name; !(stream >> std::ws).eof();) {
    if (stream.peek() == '"') {
      stream >> std::quoted(name);
    } else {
      std::getline(stream, name, ',');
      name.erase(name.find_last_not_of(' ') + 1);
    }
    if (!name.empty()) names.push_back(name);
  }
  return names;
}

std::string format_list(const std::vector<std::string>& names) {
  std::ostringstream text;
  for (const std::string& name : names) {
    text << (&name == names.data() ? "" : ", ");
    if (name.find_first_of(",\"[") == std::string::npos) {
      text << name;
    } else {
      text << std::quoted(name);
    }
  }
  return text.str();
}

}  // namespace

void DataOptions::declare(Settings& settings) {
  settings.add(
      {"files", "a list of paths",
       "Files to learn from: game records, OBF with scores, replay exports and the output of `label`.",
       [this] { return format_list(files); },
       [this](std::string_view text) {
         const bool is_list =
             text != "{...}" && std::ranges::none_of(text, [](unsigned char c) { return c < ' '; });
         if (is_list) files = parse_list(text);
         return is_list;
       }});
  settings.number("share", share, 0, 1,
                  "Their part of each batch. At 1 there is no self-play, and `stop.seconds` or `stop.steps` "
                  "ends the run.");
  settings.number("held_out", held_out, 0, 0.5,
                  "The part of each file that is not learned from, and gives the held-out losses.");
}

}  // namespace outflank::dataset
