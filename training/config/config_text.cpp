#include "training/config/config_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <iomanip>
#include <map>
#include <set>
#include <sstream>

#include "common/error.h"
#include "training/config/yaml_tree.h"

namespace outflank::training {
namespace {

using Kind = YamlNode::Kind;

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
std::string text_of(const YamlNode& node) {
  if (node.kind == Kind::kMap) return "{...}";
  if (node.kind != Kind::kList) return node.text;
  std::string items;
  for (const YamlNode& item : node.children) {
    std::ostringstream text;
    if (item.text.find_first_of(",\"") == std::string::npos) {
      text << text_of(item);
    } else {
      text << std::quoted(item.text);
    }
    items += (items.empty() ? "" : ", ") + text.str();
  }
  return node.children.size() > 1 ? items : "[" + items + "]";
}

struct Pair {
  const YamlNode* key;
  const YamlNode* value;
};

// A map's own pairs, and then those of the maps that `<<` merges in, for keys that it lacks.
std::vector<Pair> pairs_of(const YamlNode& map) {
  std::vector<Pair> pairs;
  std::vector<const YamlNode*> merged;
  std::set<std::string> keys;
  for (std::size_t index = 0; index + 1 < map.children.size(); index += 2) {
    const YamlNode& key = map.children[index];
    const YamlNode& value = map.children[index + 1];
    if (key.text != "<<") {
      keys.insert(key.text);
      pairs.push_back({&key, &value});
    } else if (value.kind == Kind::kList) {
      for (const YamlNode& item : value.children) merged.push_back(&item);
    } else {
      merged.push_back(&value);
    }
  }
  for (const YamlNode* const other : merged) {
    if (other->kind != Kind::kMap) throw YamlError(other->line, "<< merges sections, as in '<<: *name'");
    const std::size_t before = pairs.size();
    for (const Pair& pair : pairs_of(*other)) {
      if (!keys.contains(pair.key->text)) pairs.push_back(pair);
    }
    for (std::size_t index = before; index < pairs.size(); ++index) keys.insert(pairs[index].key->text);
  }
  return pairs;
}

class ConfigReader {
 public:
  explicit ConfigReader(const Settings& settings) : settings_(settings) {}

  void read_document(const YamlNode& document) {
    if (document.kind == Kind::kNull) return;
    if (document.kind != Kind::kMap)
      throw YamlError(document.line, "expected lines of the form 'key: value'");
    read_section(document, "");
  }

  [[nodiscard]] const std::map<std::string, int>& lines() const { return lines_; }

 private:
  void read_section(const YamlNode& section, const std::string& prefix) {
    for (const auto& [name, value] : pairs_of(section)) {
      const std::string key = prefix + text_of(*name);
      if (is_section(key)) {
        if (value->kind != Kind::kMap && value->kind != Kind::kNull) {
          throw YamlError(name->line, key + " is a section: indent its keys below it, as 'key: value'");
        }
        note(key, name->line);
        read_section(*value, key + ".");
      } else if (is_key(key)) {
        note(key, name->line);
        set(key, *value, name->line);
      } else if (!prefix.empty() || !value->aliased) {  // else it is there only to hold an anchor
        // Of a misspelt section, the first key shows best what was meant.
        const bool has_keys = value->kind == Kind::kMap && !value->children.empty();
        set(has_keys ? key + "." + text_of(value->children[0]) : key, *value, name->line);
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

  void set(const std::string& key, const YamlNode& value, int line) const {
    try {
      settings_.set(key, text_of(value));
    } catch (const InputError& error) {
      throw YamlError(line, error.what());
    }
  }

  const Settings& settings_;
  std::map<std::string, int> lines_;  // of the keys so far
};

}  // namespace

std::map<std::string, int> read_settings(records::Input& input, const std::string& name,
                                         const Settings& settings) {
  try {
    const std::string text = plain_text(input);
    refuse_odd_spaces(text);
    ConfigReader reader(settings);
    for (const YamlNode& document : parse_yaml(text)) reader.read_document(document);
    return reader.lines();
  } catch (const YamlError& error) {
    throw InputError(fmt::format("{}:{}: {}", name, error.line, error.what()));
  }
}

}  // namespace outflank::training
