#pragma once

#include "vm/machine.h"

UNDULA_KERNEL_BEGIN

/// Runs one instruction over one vector of lanes, or a whole number of groups.
using Handler = void (*)(const Machine& machine, const Instruction& instruction, uint32_t lanes);

/// For each operation that is_arithmetic().
extern const std::array<Handler, static_cast<size_t>(Op::Constant)> arithmetic_handlers;

/// Only AVX-512 has the registers to hold a whole batch. Holding less, the time saved goes into
/// decoding each instruction several times.
inline constexpr bool has_chains = lane_count == 16;
inline constexpr uint32_t chain_lanes = 16 * lane_count;

/// Runs short instructions on chain_lanes lanes, up to the first that is not short. Gives their
/// number.
size_t run_chain(const Machine& machine, std::span<const Instruction> code);

UNDULA_KERNEL_END
