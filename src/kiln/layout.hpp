// Functions from coordinates to offsets, whose every extent and stride may be static or not.
#pragma once

#ifndef KILN_BUILDING_MODULE
#include "kiln/array.hpp"
#include "kiln/known.hpp"
#include "kiln/reduce.hpp"
#endif

#include "kiln/layout/form.hpp"
#include "kiln/layout/integers.hpp"
#include "kiln/layout/quoted.hpp"
#include "kiln/layout/program.hpp"
#include "kiln/layout/term.hpp"
#include "kiln/layout/soundness.hpp"
#include "kiln/layout/leaves.hpp"
#include "kiln/layout/layout.hpp"
#include "kiln/layout/tree.hpp"
#include "kiln/layout/plan.hpp"
#include "kiln/layout/lift.hpp"
#include "kiln/layout/job.hpp"
#include "kiln/layout/make.hpp"
#include "kiln/layout/modes.hpp"
#include "kiln/layout/measure.hpp"
#include "kiln/layout/coordinates.hpp"
