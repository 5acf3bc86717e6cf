// A block's barriers with phases, and its tensor copies.
#pragma once

#include "kiln/simulate/shared_memory.hpp"

#ifndef KILN_BUILDING_MODULE
#include "kiln/hopper.hpp"
#endif

namespace kiln::detail {

/// The first agents are the threads, then each thread's stores, and then the loads on each barrier.
class async_units {
public:
    async_units(simulated_memory& memory, index_t threads) : memory_(&memory), threads_(threads) {}

    /// For a new block.
    void reset() {
        barriers_.clear();
        writes_.clear();
        stores_.assign(static_cast<size_t>(threads_), 0);
    }

    void open(const actor& who, const void* address, index_t arrivals) {
        const size_t offset = memory_->offset_of(address, sizeof(async_barrier));
        memory_->judge(memory_use::write, offset, sizeof(async_barrier), who);
        const auto agent = 2 * threads_ + static_cast<index_t>(barriers_.size());
        if (!barriers_.try_emplace(offset, offset, agent, arrivals).second) {
            throw simulated_fault{"opens " + name_of_barrier(offset) + " again"};
        }
    }

    void expect_bytes(const actor& who, const void* address, index_t bytes) {
        use(who, address).bytes += bytes;
    }

    /// Whether that ends the phase.
    bool arrive(const actor& who, const void* address) {
        barrier& b = use(who, address);
        b.arrived.join(*who.past);
        b.causes_of(b.phase).push_back(who.now);
        if (--b.missing > 0 || b.bytes != 0) {
            return false;
        }
        for (const moment& wait : std::exchange(b.waits, {})) {
            if (!b.arrived.has_seen(wait)) {
                throw simulated_fault{"ends phase " + std::to_string(b.phase) + " of " +
                                      name_of_barrier(b.offset) + " while " + thread_name(wait.thread) +
                                      " may still wait for the one before, and would then never return"};
            }
        }
        b.missing = b.arrivals;
        b.ended = b.arrived;
        b.ended.see(b.agent, ++b.phase);
        b.causes_of(b.phase).clear();
        b.landed.insert(b.landed.end(), b.in_flight.begin(), b.in_flight.end());
        b.in_flight.clear();
        return true;
    }

    /// What a thread that waits for `phase` learns, or null while that goes on. Its loads come only now.
    const vector_clock* try_wait(const actor& who, const void* address, uint32_t phase) {
        barrier& b = use(who, address);
        if (b.phase != phase && b.phase != phase + 1) {
            throw simulated_fault{"waits for phase " + std::to_string(static_cast<index_t>(phase)) + " of " +
                                  name_of_barrier(b.offset) + ", which is in phase " +
                                  std::to_string(b.phase) +
                                  "; the hardware tells only that from the one before"};
        }
        for (const moment& cause : b.causes_of(phase - 1)) {
            if (who.races_with(cause)) {
                throw simulated_fault{"waits for phase " + std::to_string(phase) + " of " +
                                      name_of_barrier(b.offset) +
                                      " while the one before may still go on, and would then return at once"};
            }
        }
        if (b.phase == phase) {
            return nullptr;
        }
        for (const pending_copy& copy : std::exchange(b.landed, {})) {
            memory_->deliver(copy);
        }
        b.waits.push_back(who.now);
        return &b.ended;
    }

    std::string why_stuck(const void* address) const {
        const barrier& b = barriers_.at(memory_->offset_of(address, sizeof(async_barrier)));
        return "waits for phase " + std::to_string(b.phase) + " of " + name_of_barrier(b.offset) +
               ", which never ends: it lacks " + std::to_string(b.missing) + " of " +
               std::to_string(b.arrivals) + " arrivals, and " + std::to_string(b.bytes) + " bytes";
    }

    void load_box(const actor& who, const tensor_description& map, const index_t* start, const void* box,
                  const void* address) {
        barrier& b = use(who, address);
        // A load overtakes its own thread's accesses since the last fence, and each tick is a fence.
        const vector_clock fenced = who.past->before_latest(who.now.agent);
        const actor load{{b.agent, b.phase + 1, who.now.thread, agent_kind::tensor_load}, &fenced};
        b.causes_of(b.phase).push_back(load.now);
        for_each_chunk(map, start, box, [&](size_t offset, const unsigned char* global, size_t existing) {
            memory_->judge(memory_use::write, offset, chunk_bytes, load);
            b.in_flight.push_back({.offset = offset, .size = chunk_bytes, .bytes = {}});
            std::copy_n(global, existing, b.in_flight.back().bytes);
            b.bytes -= chunk_bytes;
        });
    }

    void store_box(const actor& who, const tensor_description& map, const index_t* start, const void* box) {
        const index_t id = who.now.thread;
        const actor store{{threads_ + id, stores_of(id) + 1, id, agent_kind::tensor_store}, who.past};
        for_each_chunk(map, start, box, [&](size_t offset, unsigned char* global, size_t existing) {
            if (existing > 0) { // The hardware writes all of the chunk.
                memory_->judge(memory_use::read, offset, chunk_bytes, store);
                writes_.push_back({.to = global, .bytes = {}});
                std::copy_n(memory_->bytes_at(offset), chunk_bytes, writes_.back().bytes);
            }
        });
    }

    void commit_stores(index_t id) { ++stores_of(id); }

    void wait_stores(index_t id, index_t pending, vector_clock& known) {
        known.see(threads_ + id, stores_of(id) - (kiln::min)(stores_of(id), static_cast<uint32_t>(pending)));
    }

    /// A block's shared memory is another's once it has ended, so no copy may outlast it.
    void finish_thread(index_t id, const vector_clock& known) {
        if (known.tick_of(threads_ + id) < stores_of(id)) {
            throw simulated_fault{"ends before its wait_stores<0>"};
        }
    }

    void finish_block() {
        for (const auto& [offset, b] : barriers_) {
            if (!b.in_flight.empty() || !b.landed.empty()) {
                throw simulated_fault{"no thread has waited for a tensor copy on " + name_of_barrier(offset)};
            }
        }
        for (const global_write& each : writes_) {
            std::copy_n(each.bytes, chunk_bytes, each.to);
        }
    }

private:
    struct barrier {
        barrier(size_t at, index_t own_agent, index_t count)
            : offset(at), agent(own_agent), arrivals(count), missing(count) {}

        /// The arrivals and loads of a recent phase. Whoever has seen them all knows that it has ended.
        std::vector<moment>& causes_of(uint32_t recent) { return causes[recent % std::size(causes)]; }

        size_t offset;
        index_t agent;
        index_t arrivals;
        index_t missing;
        index_t bytes = 0;
        uint32_t phase = 0;
        /// What those who have arrived knew: so far, and when the last phase ended.
        vector_clock arrived;
        vector_clock ended;
        /// Those for the last phase. The hardware knows only a parity, so each must come before this one
        /// ends.
        std::vector<moment> waits;
        std::vector<moment> causes[4];
        /// The loads of this phase, and those of earlier ones that nobody has waited for.
        std::vector<pending_copy> in_flight;
        std::vector<pending_copy> landed;
    };

    struct global_write {
        unsigned char* to;
        unsigned char bytes[chunk_bytes];
    };

    static std::string name_of_barrier(size_t offset) {
        return "the barrier at byte " + std::to_string(offset);
    }

    uint32_t& stores_of(index_t id) { return stores_[static_cast<size_t>(id)]; }

    barrier& use(const actor& who, const void* address) {
        const size_t offset = memory_->offset_of(address, sizeof(async_barrier));
        const auto found = barriers_.find(offset);
        if (found == barriers_.end()) {
            throw simulated_fault{"uses " + name_of_barrier(offset) + ", which no thread has opened yet"};
        }
        memory_->judge(memory_use::read, offset, 1, who);
        return found->second;
    }

    /// Calls `f(offset, global, existing)` for each chunk of a box: where it is in each memory, and how many
    /// of its first bytes exist. It goes by the description alone.
    template <class F>
    void for_each_chunk(const tensor_description& map, const index_t* start, const void* box, F f) const {
        index_t bytes = map.element_bytes;
        for (index_t i = 0; i < map.rank; ++i) {
            bytes *= map.dimensions[i].box;
        }
        const auto first = static_cast<index_t>(memory_->offset_of(box, static_cast<size_t>(bytes)));
        for (index_t byte = 0; byte < bytes; byte += chunk_bytes) {
            long_index_t existing = chunk_bytes;
            long_index_t distance = 0;
            for (index_t i = 0, rest = byte / map.element_bytes; i < map.rank;
                 rest /= map.dimensions[i++].box) {
                const auto [extent, stride_bytes, box_extent] = map.dimensions[i];
                const long_index_t index = long_index_t{start[i]} + rest % box_extent;
                existing = index < 0 || index >= extent ? 0 : existing;
                existing = i == 0 ? (kiln::min)(existing, (extent - index) * stride_bytes) : existing;
                distance += existing > 0 ? index * stride_bytes : 0;
            }
            f(static_cast<size_t>(detail::swizzled_address(first + byte, map.swizzle_width)),
              static_cast<unsigned char*>(map.data) + (existing > 0 ? distance : 0),
              static_cast<size_t>((kiln::max)(existing, 0)));
        }
    }

    simulated_memory* memory_;
    index_t threads_;
    std::map<size_t, barrier> barriers_;
    /// How many each thread has committed.
    std::vector<uint32_t> stores_;
    std::vector<global_write> writes_;
};

} // namespace kiln::detail
