#include <kiln/map.hpp>

#if CASE_full
// expect: no room for the key {} in a full map of capacity {}
// expect-clang: 3, 2)
constexpr int x = kiln::map<int, int, 2>{{1, 10}, {2, 20}}[3];
#endif

#if CASE_missing_key
// expect: the key {} is not among the {} present
// expect-clang: 7, 2)
constexpr kiln::map<int, int> m{{1, 10}, {3, 30}};
constexpr int x = m[7];
#endif

#if CASE_repeated_key
// expect: the key {} must not be repeated
// expect-clang: , 1)
constexpr kiln::map<int, int> m{{1, 10}, {1, 20}};
#endif

#if CASE_negative_capacity
// expect: the capacity must not be negative
kiln::map<int, int, -1> m;
#endif

#if CASE_key_without_equality
// expect: constraint
// expect: equality_comparable
struct key {};
kiln::map<key, int> m;
#endif

#if CASE_subscript_without_default
// expect: need a value with a default constructor
struct value {
    explicit value(int);
};
void f(kiln::map<int, value>& m) { m[1]; }
#endif
