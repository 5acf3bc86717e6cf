module;
#define KILN_BUILDING_MODULE
#include "kiln/base/config.hpp"
export module kiln.sequence;
export import kiln.constant;

export extern "C++" {
#include "kiln/sequence.hpp"
}

// Structured bindings look these two names up in the importer.
export namespace std {
using std::tuple_element;
using std::tuple_size;
} // namespace std
