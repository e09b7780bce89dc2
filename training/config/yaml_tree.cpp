// yaml-cpp's own tree has no limits: its aliases can form cycles, and some texts give it documents without
// end. So the tree is built here, from its parser's events.

#include "training/config/yaml_tree.h"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <map>
#include <sstream>

namespace outflank::training {
namespace {

constexpr std::size_t kDeepest = 16;
constexpr int kMostNodes = 10'000;
constexpr std::size_t kLongestValue = 4096;

class TreeBuilder final : public YAML::EventHandler {
 public:
  using Kind = YamlNode::Kind;

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (mark.pos == document_start_) throw YamlError(mark.line + 1, "not valid YAML: unexpected text");
    document_start_ = mark.pos;
    anchors_.clear();
  }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override { add(Kind::kNull, mark, anchor, ""); }
  void OnScalar(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                const std::string& text) override {
    if (text.size() > kLongestValue)
      throw YamlError(mark.line + 1, fmt::format("a value is past the limit of {} bytes", kLongestValue));
    add(Kind::kScalar, mark, anchor, text);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open_.push_back(add(Kind::kList, mark, anchor, ""));
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open_.push_back(add(Kind::kMap, mark, anchor, ""));
  }
  void OnSequenceEnd() override { open_.pop_back(); }
  void OnMapEnd() override { open_.pop_back(); }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const Place& place = anchors_.at(anchor);
    if (std::ranges::count(open_, place) > 0)
      throw YamlError(mark.line + 1, "an alias lies inside its own anchor");
    at(place).aliased = true;
    count(at(place), open_.back().size() + 1, mark);
    YamlNode copy = at(place);
    copy.aliased = false;
    at(open_.back()).children.push_back(std::move(copy));
  }

  YamlNode root;  // its children are the documents

 private:
  using Place = std::vector<std::size_t>;  // which child to take at each level; a pointer would not last

  YamlNode& at(const Place& place) {
    YamlNode* node = &root;
    for (const std::size_t index : place) node = &node->children[index];
    return *node;
  }

  Place add(Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor, const std::string& text) {
    Place place = open_.back();
    std::vector<YamlNode>& siblings = at(place).children;
    place.push_back(siblings.size());
    siblings.push_back({kind, mark.line + 1, text});
    count(siblings.back(), place.size(), mark);
    if (anchor != YAML::NullAnchor) anchors_[anchor] = place;
    return place;
  }

  void count(const YamlNode& node, std::size_t depth, const YAML::Mark& mark) {
    if (depth > kDeepest)
      throw YamlError(mark.line + 1, fmt::format("the nesting is past the limit of {} levels", kDeepest));
    if (++nodes_ > kMostNodes) {
      throw YamlError(
          mark.line + 1,
          fmt::format("the config is past the limit of {} keys and values, with aliases written out",
                      kMostNodes));
    }
    for (const YamlNode& child : node.children) count(child, depth + 1, mark);
  }

  std::vector<Place> open_ = {Place()};
  std::map<YAML::anchor_t, Place> anchors_;
  int nodes_ = 0;
  int document_start_ = -1;
};

}  // namespace

std::vector<YamlNode> parse_yaml(const std::string& text) {
  std::istringstream stream(text);
  TreeBuilder builder;
  try {
    for (YAML::Parser parser(stream); parser.HandleNextDocument(builder);) {
    }
  } catch (const YAML::Exception& error) {
    std::string reason = error.msg;
    std::ranges::replace_if(reason, [](unsigned char c) { return c < ' '; }, '?');
    throw YamlError(std::max(error.mark.line, 0) + 1, "not valid YAML: " + reason);
  }
  return std::move(builder.root.children);
}

}  // namespace outflank::training
