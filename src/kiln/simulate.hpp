// Runs a kernel's body on the CPU, and reports the faults that a GPU would let pass.
#pragma once
#include "kiln/base/before_import.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/gpu.hpp"
#include "kiln/hopper.hpp"
#endif

#include "kiln/simulate/error.hpp"
#include "kiln/simulate/thread.hpp"
