#pragma once

#include <functional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace outflank::cli {

// One command's arguments. This thin face keeps CLI11's headers, which are slow to compile, in one file.
// A name with dashes is an option; one without is positional. Values are read into the fields given.
// The templates are defined for int, std::uint64_t, double, std::string and std::vector<std::string>.
class Arguments {
 public:
  explicit Arguments(CLI::App& app) : app_(app) {}

  template <class Value>
  void optional(const std::string& name, Value& field, const std::string& help);
  template <class Value>
  void required(const std::string& name, Value& field, const std::string& help);
  void bounded(const std::string& name, int& field, int low, int high, const std::string& help);
  void flag(const std::string& name, bool& field, const std::string& help);

  // An option that takes one value each time it is given, such as --set.
  void repeated(const std::string& name, std::vector<std::string>& field, const std::string& help);

  // A word that chooses among a command's actions, each with arguments of its own. It is stored in `chosen`.
  Arguments action(const std::string& name, const std::string& help, std::string& chosen);

  // For a command that fails whatever it is given.
  void accept_anything();

 private:
  CLI::App& app_;
};

// Each of the program's commands is a Command in a file of its own; cli/main.cpp lists them.
class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Arguments& arguments) = 0;

  // Returns the exit status. Bad input is thrown as an InputError.
  virtual int run() = 0;
};

}  // namespace outflank::cli
