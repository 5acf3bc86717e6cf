// The matrix instructions of NVIDIA and AMD, over fragments.
#pragma once
#include "kiln/base/before_import.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/fragment.hpp"
#endif

#include "kiln/mma/instruction.hpp"
#include "kiln/mma/plan.hpp"
#include "kiln/mma/product.hpp"
