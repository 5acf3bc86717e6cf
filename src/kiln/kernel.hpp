// All of <kiln/device.hpp>, and the floor of threads: the names of `import kiln.kernel;`.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/device.hpp"
#endif

#include "kiln/gpu.hpp"
#include "kiln/fragment.hpp"
#include "kiln/mma.hpp"
#include "kiln/hopper.hpp"
