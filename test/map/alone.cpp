// No standard header is included: the import alone must bring what the list constructor and bindings need.
#if defined(KILN_TEST_IMPORT) && KILN_TEST_IMPORT
import kiln.map;
#else
#include <kiln/map.hpp>
#endif

static_assert([] {
    kiln::map<int, int> m{{1, 10}, {2, 20}};
    for (auto&& [key, value] : m) {
        value += key;
    }
    return m.at(2);
}() == 22);
