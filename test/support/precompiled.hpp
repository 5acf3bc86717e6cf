// What most host tests read, and would spend half of their compile time on. Each still names what it uses.
#pragma once

#include "support/host.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <random>
#include <ranges>
#include <vector>
