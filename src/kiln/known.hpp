// Values that a type alone gives: which they are, the ways to and from plain values, and their names.
#pragma once
#include "kiln/base/before_import.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/constant.hpp"
#include "kiln/sequence.hpp"
#include "kiln/tuple.hpp"
#include "kiln/array.hpp"
#endif

#include "kiln/known/trait.hpp"
#include "kiln/known/to_static.hpp"
#include "kiln/known/to_value.hpp"
#include "kiln/known/name_writer.hpp"
#include "kiln/known/naming.hpp"
#include "kiln/known/name_of.hpp"
