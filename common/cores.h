#pragma once

#include "common/system.h"
