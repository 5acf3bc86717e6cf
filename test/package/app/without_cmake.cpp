#include <kiln/device.hpp>

static_assert(kiln::sort(kiln::sequence<3, 1, 2>{}) == kiln::sequence<1, 2, 3>{});

int main(int argc, char**) { return kiln::sum(kiln::tuple{kiln::number<4>{}, argc}) == 4 + argc ? 0 : 1; }
