// Prints a volume, and the element of {10, 20} whose position is the number of arguments.
#include <cstdio>

import kiln;

int volume(kiln::tuple<kiln::number<4>, int> extents);

int main(int argc, char**) {
    const kiln::array elements{10, 20};
    std::printf("%d %d\n", volume(kiln::tuple{kiln::number<4>{}, 3}), elements[argc - 1]);
}
