// Empty on purpose. Clang's CUDA mode always includes this cuRAND header, which the toolchain does not
// install and no benchmark uses.
