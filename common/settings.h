#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace outflank::inline common {

// Names, ranges and help lines for the fields of options structs. A struct lists its fields once, in a
// declare(Settings&) method; the config reader, --set, player options and the reference all work from that.
// A Settings refers to the fields it was given, so it must not outlive them.
class Settings {
 public:
  struct Entry {
    std::string key;
    std::string allowed;  // such as "a whole number from 1 to 64"
    std::string help;
    std::function<std::string()> get;
    std::function<bool(std::string_view)> set;  // false, and no change, if the text is not allowed
  };

  // Defined for int, std::int64_t, float and double.
  template <class Number>
  void number(std::string_view name, Number& field, double low, double high, std::string_view help);
  void flag(std::string_view name, bool& field, std::string_view help);
  void choice(std::string_view name, std::string& field, std::vector<std::string> choices,
              std::string_view help);
  void text(std::string_view name, std::string& field, std::string_view allowed, std::string_view help);
  void add(Entry entry);

  // Declares the fields of `options` with "name." before their keys.
  template <class Options>
  void section(std::string_view name, Options& options) {
    const std::string outer = prefix_;
    prefix_.append(name).push_back('.');
    options.declare(*this);
    prefix_ = outer;
  }

  // Throws InputError for an unknown key, naming the nearest valid one, and for a value that is not allowed.
  void set(std::string_view key, std::string_view value) const;

  [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }

  // Every key and its value.
  [[nodiscard]] std::map<std::string, std::string> values() const;

 private:
  std::string prefix_;
  std::vector<Entry> entries_;
};

// Sets one KEY=VALUE of a --set flag, which the error names.
void assign(const Settings& settings, const std::string& assignment);

}  // namespace outflank::inline common
