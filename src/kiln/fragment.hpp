// Tiles that a block's threads hold in their registers, and who holds what.
#pragma once
#include "kiln/base/before_import.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/gpu.hpp"
#endif

#include "kiln/fragment/distribution.hpp"
#include "kiln/fragment/distribute.hpp"
#include "kiln/fragment/share.hpp"
#include "kiln/fragment/fragment.hpp"
#include "kiln/fragment/rearrange.hpp"
#include "kiln/fragment/transfer.hpp"
#include "kiln/fragment/reduce.hpp"
#include "kiln/fragment/shared_access.hpp"
#include "kiln/fragment/staging.hpp"
