// Draws the pictures of docs/layouts.md. `draw_pictures FOLDER` writes them; with `--check` it only compares.
#include <kiln/format.hpp>

#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>

namespace {

std::map<std::string, std::string> pictures() {
    using namespace kiln::literals;
    using kiln::col_major;
    using kiln::make_layout;
    using kiln::row_major;
    using kiln::tuple;

    const auto matrix = row_major(4_c, 6_c);
    const auto block = row_major(2_c, 2_c);
    return {
        {"row_major", to_svg(matrix)},
        {"col_major", to_svg(col_major(4_c, 6_c))},
        {"broadcast", to_svg(make_layout(tuple{4_c, 6_c}, tuple{0_c, 1_c}))},
        {"composition", to_svg(composition(matrix, make_layout(tuple{2_c, 3_c}, tuple{1_c, 8_c})))},
        {"zipped_divide", to_svg(zipped_divide(matrix, tuple{2_c, 3_c}))},
        {"blocked_product", to_svg(blocked_product(block, row_major(2_c, 3_c)))},
        {"raked_product", to_svg(raked_product(block, row_major(2_c, 3_c)))},
        {"swizzle", to_svg(composition(kiln::swizzle<3, 0, 3>{}, row_major(8_c, 8_c)))},
    };
}

bool holds(const std::filesystem::path& file, const std::string& text) {
    std::ostringstream content;
    content << std::ifstream(file).rdbuf();
    return content.str() == text;
}

} // namespace

int main(int count, char** arguments) try {
    const bool only_checks = count == 3 && std::string_view(arguments[2]) == "--check";
    if (count != 2 && !only_checks) {
        std::cerr << "usage: draw_pictures FOLDER [--check]\n";
        return 2;
    }
    int status = 0;
    for (const auto& [name, svg] : pictures()) {
        const auto file = std::filesystem::path(arguments[1]) / (name + ".svg");
        if (!only_checks) {
            std::ofstream(file) << svg;
        }
        if (!holds(file, svg)) {
            std::cerr << file
                      << (only_checks ? " is out of date: run without --check\n" : " cannot be written\n");
            status = 1;
        }
    }
    return status;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
