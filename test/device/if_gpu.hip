// `if_gpu PROGRAM [ARGUMENTS]` becomes that program where there is a GPU, and reports a skip elsewhere.
#include "gpu.hpp"

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

int main(int argc, char** argv) {
    constexpr int skipped = 77;
    if (argc < 2) {
        std::fputs("usage: if_gpu PROGRAM [ARGUMENTS]\n", stderr);
        return EXIT_FAILURE;
    }
    if (!gpu::available()) {
        std::puts("Skipped: this machine has no GPU that the runtime can use.");
        return skipped;
    }
    execvp(argv[1], argv + 1);
    std::perror(argv[1]);
    return EXIT_FAILURE;
}
