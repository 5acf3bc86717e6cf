// Functions from coordinates to offsets, whose every extent and stride may be static or not.
#pragma once
#include "kiln/base/before_import.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/array.hpp"
#include "kiln/known.hpp"
#include "kiln/reduce.hpp"
#endif

#include "kiln/layout/staged/program.hpp"
#include "kiln/layout/staged/term.hpp"
#include "kiln/layout/staged/execute.hpp"
#include "kiln/layout/form.hpp"
#include "kiln/layout/integers.hpp"
#include "kiln/layout/text.hpp"
#include "kiln/layout/tree.hpp"
#include "kiln/layout/leaves.hpp"
#include "kiln/layout/validity.hpp"
#include "kiln/layout/facts.hpp"
#include "kiln/layout/offset.hpp"
#include "kiln/layout/layout.hpp"
#include "kiln/layout/swizzle.hpp"
#include "kiln/layout/operation.hpp"
#include "kiln/layout/plan.hpp"
#include "kiln/layout/result_type.hpp"
#include "kiln/layout/evaluate.hpp"
#include "kiln/layout/make.hpp"
#include "kiln/layout/modes.hpp"
#include "kiln/layout/size.hpp"
#include "kiln/layout/compare.hpp"
#include "kiln/layout/coordinates.hpp"
