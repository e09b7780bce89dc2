#pragma once

#include "common/system.h"

namespace outflank::inline common {

using DirectoryLock = PathLock;

}  // namespace outflank::inline common
