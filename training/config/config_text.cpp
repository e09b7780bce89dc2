#include "training/config/config_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <map>
#include <set>
#include <sstream>

#include "common/error.h"
#include "training/config/yaml_documents.h"

namespace outflank::training {
namespace {

// As UTF-8 with plain line breaks, whatever an editor made of it.
std::string plain_text(records::Input& input) {
  constexpr std::size_t kMostBytes = 64 << 10;
  std::string text;
  try {
    input.decode_text();
    if (input.ahead(3) == "\xEF\xBB\xBF") input.skip(3);  // a byte-order mark
    for (int c = input.get(); c != records::Input::kEnd; c = input.get()) {
      if (c < ' ' && c != '\n' && c != '\t') throw InputError("this is not a text file");
      text += static_cast<char>(c);
      if (text.size() > kMostBytes)
        throw InputError(fmt::format("the config is past the limit of {} KiB", kMostBytes >> 10));
    }
  } catch (const InputError& error) {
    throw YamlError(static_cast<int>(input.line()), error.what());
  }
  return text;
}

// They look like spaces, and yaml-cpp misreads them or fails without saying why.
void refuse_odd_spaces(const std::string& text) {
  std::istringstream lines(text);
  int number = 1;
  for (std::string line; std::getline(lines, line); ++number) {
    const std::size_t content = line.find_first_not_of(" \t");
    if (content == std::string::npos || line[content] == '#') continue;
    if (line.find('\t') < content)
      throw YamlError(number, "YAML is indented with spaces, and this line has a tab");
    if (line.find("\xC2\xA0") < line.find_first_of("#'\"")) {
      throw YamlError(number, "this line has a no-break space, as from a web page; type a plain one");
    }
  }
}

// A list becomes "a, b". One of a single item keeps its brackets, so that it never passes for a number.
// An item that holds a comma is put in double quotes.
std::string text_of(const YAML::Node& node) {
  if (node.IsMap()) return "{...}";
  if (!node.IsSequence()) return node.Scalar();
  std::string items;
  for (const YAML::Node& item : node) {
    std::ostringstream text;
    if (item.Scalar().find_first_of(",\"") == std::string::npos) {
      text << text_of(item);
    } else {
      text << std::quoted(item.Scalar());
    }
    items += (items.empty() ? "" : ", ") + text.str();
  }
  return node.size() > 1 ? items : "[" + items + "]";
}

using Pairs = std::vector<std::pair<YAML::Node, YAML::Node>>;

// A map's own pairs, and then those of the maps that `<<` merges in, for keys that it lacks.
Pairs pairs_of(const YAML::Node& map) {
  Pairs pairs;
  std::vector<YAML::Node> merged;
  std::set<std::string> keys;
  for (const auto& pair : map) {
    if (pair.first.Scalar() != "<<") {
      keys.insert(pair.first.Scalar());
      pairs.emplace_back(pair.first, pair.second);
    } else if (pair.second.IsSequence()) {
      for (const YAML::Node& item : pair.second) merged.push_back(item);
    } else {
      merged.push_back(pair.second);
    }
  }
  for (const YAML::Node& other : merged) {
    if (!other.IsMap()) throw YamlError(other, "<< merges sections, as in '<<: *name'");
    const std::size_t before = pairs.size();
    for (const auto& pair : pairs_of(other)) {
      if (!keys.contains(pair.first.Scalar())) pairs.push_back(pair);
    }
    for (std::size_t index = before; index < pairs.size(); ++index) keys.insert(pairs[index].first.Scalar());
  }
  return pairs;
}

class ConfigReader {
 public:
  ConfigReader(const std::string& text, const Settings& settings) : documents_(text), settings_(settings) {}

  // Returns the line of each key.
  std::map<std::string, int> read() {
    for (const YAML::Node& document : documents_.all()) {
      if (!is_section_body(document)) throw YamlError(document, "expected lines of the form 'key: value'");
      read_section(document, "");
    }
    return lines_;
  }

 private:
  static bool is_section_body(const YAML::Node& node) { return node.IsMap() || node.IsNull(); }

  void read_section(const YAML::Node& section, const std::string& prefix) {
    for (const auto& [name, value] : pairs_of(section)) {
      const std::string key = prefix + text_of(name);
      const int line = name.Mark().line + 1;
      if (is_section(key)) {
        if (!is_section_body(value))
          throw YamlError(line, key + " is a section: indent its keys below it, as 'key: value'");
        note(key, line);
        read_section(value, key + ".");
      } else if (is_key(key)) {
        note(key, line);
        set(key, value, line);
      } else if (!prefix.empty() ||
                 !documents_.is_aliased(value)) {  // else it is there only to hold an anchor
        // Of a misspelt section, the first key shows best what was meant.
        const bool has_keys = value.IsMap() && value.size() > 0;
        set(has_keys ? key + "." + text_of(value.begin()->first) : key, value, line);
      }
    }
  }

  [[nodiscard]] bool is_section(const std::string& key) const {
    return std::ranges::any_of(settings_.entries(),
                               [&](const auto& entry) { return entry.key.starts_with(key + "."); });
  }

  [[nodiscard]] bool is_key(const std::string& key) const {
    return std::ranges::count(settings_.entries(), key, &Settings::Entry::key) > 0;
  }

  void note(const std::string& key, int line) {
    const auto [first, is_new] = lines_.emplace(key, line);
    if (!is_new) throw YamlError(line, fmt::format("{} is set twice, first on line {}", key, first->second));
  }

  void set(const std::string& key, const YAML::Node& value, int line) const {
    try {
      settings_.set(key, text_of(value));
    } catch (const InputError& error) {
      throw YamlError(line, error.what());
    }
  }

  YamlDocuments documents_;
  const Settings& settings_;
  std::map<std::string, int> lines_;  // of the keys so far
};

}  // namespace

std::map<std::string, int> read_settings(records::Input& input, const std::string& name,
                                         const Settings& settings) {
  try {
    const std::string text = plain_text(input);
    refuse_odd_spaces(text);
    return ConfigReader(text, settings).read();
  } catch (const YamlError& error) {
    throw InputError(fmt::format("{}:{}: {}", name, error.line, error.what()));
  }
}

}  // namespace outflank::training
