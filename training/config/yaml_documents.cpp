#include "training/config/yaml_documents.h"

#include <fmt/core.h>
#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/emitfromevents.h>

#include <algorithm>
#include <sstream>
#include <utility>

namespace outflank::training {
namespace {

constexpr std::size_t kDeepest = 16;
constexpr std::size_t kMostNodes = 10'000;
constexpr std::size_t kLongestValue = 4096;

YamlError too_deep(const YAML::Mark& mark) {
  return {mark.line + 1, fmt::format("the nesting is past the limit of {} levels", kDeepest)};
}

// At a stray comma the parser finds empty documents without end, and LoadAll would fill the memory with them.
void refuse_endless_documents(const std::string& text) {
  struct Progress : YAML::EmitFromEvents {
    using EmitFromEvents::EmitFromEvents;
    void OnDocumentStart(const YAML::Mark& mark) override {
      if (std::exchange(start, mark.pos) == mark.pos) throw YAML::ParserException(mark, "unexpected text");
    }
    int start = -1;
  };
  std::istringstream stream(text);
  YAML::Emitter unused;
  Progress progress(unused);
  for (YAML::Parser parser(stream); parser.HandleNextDocument(progress);) {
  }
}

}  // namespace

YamlDocuments::YamlDocuments(const std::string& text) {
  try {
    refuse_endless_documents(text);
    documents_ = YAML::LoadAll(text);
  } catch (const YAML::DeepRecursion& error) {
    throw too_deep(error.mark);
  } catch (const YAML::Exception& error) {
    std::string reason = error.msg;
    std::ranges::replace_if(reason, [](unsigned char c) { return c < ' '; }, '?');
    throw YamlError(std::max(error.mark.line, 0) + 1, "not valid YAML: " + reason);
  }
  std::vector<YAML::Node> parents;
  for (const YAML::Node& document : documents_) check(document, parents);
}

bool YamlDocuments::is_aliased(const YAML::Node& node) const {
  const auto [first, last] = visits_.equal_range(node.Mark().pos);
  return std::count_if(first, last, [&](const auto& visit) { return visit.second.is(node); }) > 1;
}

void YamlDocuments::check(const YAML::Node& node, std::vector<YAML::Node>& parents) {
  if (std::ranges::any_of(parents, [&](const YAML::Node& parent) { return parent.is(node); }))
    throw YamlError(node, "an alias lies inside its own anchor");
  if (parents.size() == kDeepest) throw too_deep(node.Mark());
  if (visits_.size() == kMostNodes) {
    throw YamlError(
        node, fmt::format("the config is past the limit of {} keys and values, with aliases written out",
                          kMostNodes));
  }
  if (node.Scalar().size() > kLongestValue)
    throw YamlError(node, fmt::format("a value is past the limit of {} bytes", kLongestValue));
  visits_.emplace(node.Mark().pos, node);
  parents.push_back(node);
  for (const auto& child : node) {
    if (node.IsMap()) check(child.first, parents);
    check(node.IsMap() ? child.second : static_cast<const YAML::Node&>(child), parents);
  }
  parents.pop_back();
}

}  // namespace outflank::training
