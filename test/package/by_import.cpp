import kiln;

#ifndef KILN_CHECKS
#error "kiln::kiln must pass on the option KILN_CHECKS"
#endif

int main(int argc, char**) {
    const auto [rows, columns] = kiln::tuple{kiln::number<4>{}, argc};
    return kiln::product(kiln::tuple{rows, columns}) == 4 * argc ? 0 : 1;
}
