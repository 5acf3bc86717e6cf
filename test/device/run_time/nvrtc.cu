// Compiles the kernels of this folder with NVRTC, then runs them unless given `--compile-only`.
// Start it in the repository's root.
#include "gpu.hpp"

#include <nvrtc.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace {

void check(nvrtcResult result) {
    if (result != NVRTC_SUCCESS) {
        throw std::runtime_error(nvrtcGetErrorString(result));
    }
}

/// The machine code of `file` for the architecture `sm`. A warning counts as a failure.
std::string compile(const std::string& file, const std::string& sm, std::vector<const char*> options) {
    const std::string source = "#include <" + file + ">\n";
    const std::string architecture = "-arch=sm_" + sm;
    options.insert(options.end(), {"-std=c++20", architecture.c_str(), "-Isrc", "-Itest/device/run_time"});

    nvrtcProgram program = nullptr;
    check(nvrtcCreateProgram(&program, source.c_str(), nullptr, 0, nullptr, nullptr));
    const nvrtcResult result = nvrtcCompileProgram(program, static_cast<int>(options.size()), options.data());

    std::size_t size = 0;
    check(nvrtcGetProgramLogSize(program, &size));
    if (size > 1) {
        std::string log(size, '\0');
        check(nvrtcGetProgramLog(program, log.data()));
        throw std::runtime_error(log);
    }
    check(result);
    check(nvrtcGetCUBINSize(program, &size));
    std::string code(size, '\0');
    check(nvrtcGetCUBIN(program, code.data()));
    check(nvrtcDestroyProgram(&program));
    return code;
}

/// Runs the kernel `first_failed_line(int three, int* line)`, which writes 0 if all is well.
void run(const std::string& file, const std::string& code) {
    cudaLibrary_t library = nullptr;
    cudaKernel_t kernel = nullptr;
    gpu::check(cudaLibraryLoadData(&library, code.data(), nullptr, nullptr, 0, nullptr, nullptr, 0),
               "loading");
    gpu::check(cudaLibraryGetKernel(&kernel, library, "first_failed_line"), "finding the kernel");

    const gpu::buffer<int> line(std::vector{-1});
    int three = 3;
    int* line_address = line.data();
    void* arguments[] = {&three, &line_address};
    constexpr std::size_t shared_bytes = 16;
    gpu::check(cudaLaunchKernel(static_cast<const void*>(kernel), 1, 1, arguments, shared_bytes, nullptr),
               "launching");
    if (const int failed = line.to_host().front(); failed != 0) {
        throw std::runtime_error(file + ":" + std::to_string(failed) + ": FAILED");
    }
}

void test(const std::string& file, bool runs, const std::vector<const char*>& options = {}) {
    gpu::properties device{};
    if (runs) {
        gpu::check(cudaGetDeviceProperties(&device, 0), "asking for the GPU's architecture");
    }
    const std::string code =
        compile(file, std::to_string(runs ? 10 * device.major + device.minor : 90), options);
    if (runs) {
        run(file, code);
    }
    std::printf("%s %s\n", runs ? "ran" : "compiled", file.c_str());
}

} // namespace

int main(int argc, char** argv) try {
    const bool runs = argc < 2 || std::string_view(argv[1]) != "--compile-only";
    test("every_module.hpp", runs);
    test("generic_lambdas.hpp", runs, {"-default-device"});
    compile("on_hopper.hpp", "90a", {});
    // A folder of linked programs may run on a machine whose toolkit lies elsewhere.
    if (!runs || std::filesystem::exists(CUDA_STD_HEADERS)) {
        test("beside_cuda_std.hpp", runs, {"-I" CUDA_HEADERS, "-I" CUDA_STD_HEADERS});
        test("beside_cuda_std.hpp", runs, {"-I" CUDA_HEADERS, "-I" CUDA_STD_HEADERS, "-DKILN_FIRST"});
    }
    return EXIT_SUCCESS;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
}
