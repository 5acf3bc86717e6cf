export module kiln.hopper;
export import kiln.mma;
import kiln.internal.kernel;

export namespace kiln {
using kiln::acquire;
using kiln::arrive;
using kiln::async_barrier;
using kiln::commit;
using kiln::copy_async;
using kiln::device_tensor_map;
using kiln::in_group;
using kiln::is_mappable;
using kiln::make_tensor_map;
using kiln::mma_instruction;
using kiln::multiply_add;
using kiln::open_barrier;
using kiln::open_ring;
using kiln::panel_layout;
using kiln::release;
using kiln::ring;
using kiln::ring_cursor;
using kiln::tensor_map;
using kiln::wait;
using kiln::wait_stores;
} // namespace kiln
