module;
#include <new>
export module kiln.buffer;
export import kiln.view;
import kiln.internal.host;

export namespace kiln {
using kiln::make_buffer;
using kiln::tensor_buffer;
} // namespace kiln

// GCC looks up std::vector's placement `new` in the file that makes a buffer, which may not include <new>.
#ifndef __clang__
export using ::operator new;
#endif
