// What sm_90a adds: groups of warps, barriers with phases, tensor maps, and `wgmma`.
#pragma once
#include "kiln/base/before_import.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/mma.hpp"
#endif

#include "kiln/hopper/instructions.hpp"
#include "kiln/hopper/group.hpp"
#include "kiln/hopper/barrier.hpp"
#include "kiln/hopper/ring.hpp"
#include "kiln/hopper/panels.hpp"
#include "kiln/hopper/box.hpp"
#include "kiln/hopper/tensor_map.hpp"
#include "kiln/hopper/tensor_copy.hpp"
#include "kiln/hopper/wgmma.hpp"
#include "kiln/hopper/operand.hpp"
#include "kiln/hopper/product.hpp"
