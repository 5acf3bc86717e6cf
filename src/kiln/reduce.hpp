// Reductions and scans over sequences, tuples and arrays.
#pragma once
#include "kiln/base/before_import.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/constant.hpp"
#include "kiln/sequence.hpp"
#include "kiln/tuple.hpp"
#include "kiln/array.hpp"
#endif

#include "kiln/reduce/wrapping.hpp"
#include "kiln/reduce/fold.hpp"
#include "kiln/reduce/scan.hpp"
#include "kiln/reduce/summaries.hpp"
