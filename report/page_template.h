#pragma once

// A page is a fixed template and one JSON object, from which the template's scripts draw everything.

#include <filesystem>
#include <span>
#include <string>

#include "report/curves.h"

namespace outflank::report {

// The build makes these of the files in web/ and the chart library. Each has a mark where the data goes.
extern const char* const kRunPageTemplate;
extern const char* const kSweepPageTemplate;

// Adds to the data what every page has: the ladder's levels, and the curves as files to save.
std::string fill_page(std::string page, nlohmann::json data, std::span<const Curve> curves);

// Its own name, also if the path is "." or ends in a slash.
std::string directory_name(const std::filesystem::path& directory);

}  // namespace outflank::report
