// Compiles the kernels of this folder with hipRTC. Start it in the repository's root.
#include <hip/hiprtc.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <string>

namespace {

/// A warning counts as a failure.
bool compiles(const std::string& file) {
    const std::string source = "#include <" + file + ">\n";
    const char* options[] = {"-std=c++20", "--offload-arch=gfx942", "-Isrc", "-Itest/device/run_time"};
    hiprtcProgram program = nullptr;
    const bool compiled =
        hiprtcCreateProgram(&program, source.c_str(), "kernel.hip", 0, nullptr, nullptr) == HIPRTC_SUCCESS &&
        hiprtcCompileProgram(program, std::size(options), options) == HIPRTC_SUCCESS;

    std::size_t size = 0;
    hiprtcGetProgramLogSize(program, &size);
    std::string log(size, '\0');
    hiprtcGetProgramLog(program, log.data());
    hiprtcDestroyProgram(&program);
    std::printf("%s %s\n%s", compiled ? "compiled" : "FAILED to compile", file.c_str(), log.c_str());
    return compiled && size <= 1;
}

} // namespace

int main() {
    return compiles("every_module.hpp") && compiles("generic_lambdas.hpp") ? EXIT_SUCCESS : EXIT_FAILURE;
}
