#pragma once

// A page is a fixed template and one JSON object, from which the template's scripts draw everything.

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace outflank::report {

// The build makes these of the files in web/ and the chart library: how every page begins, with a mark where
// its data goes, and the rest of each.
extern const char* const kPageHead;
extern const char* const kRunPage;
extern const char* const kSweepPage;
extern const char* const kChartPage;

std::string fill_page(const char* page, const nlohmann::json& data);

}  // namespace outflank::report
