#pragma once

#include "core/vm/bytecode.h"

namespace undula {

/// Its real type depends on the instruction set.
using StepFunction = void (*)();

/// An instruction, decoded for chain.h. It is small so that a long program stays in the cache.
struct ChainStep {
  enum Kind : uint8_t {
    Unchained,
    Threaded,  ///< Arithmetic with a function of its own, which goes on to the next step.
    Skip,      ///< It too has a function.
    Plain,     ///< Any other arithmetic.
    MemoKey,   ///< These two are described in memo.h.
    MemoValue,
  };

  /// Marks a plain step's input as a uniform register.
  static constexpr uint32_t uniform_input = 1U << 31;

  StepFunction run;
  // Registers are given in words from the first of their kind, uniform or not.
  uint32_t result;  ///< For a skip, how many steps it passes.
  std::array<uint32_t, max_inputs> inputs;
  bool stores;
  Kind kind;
  bool starts_loop;
  uint8_t detail;  ///< A plain step's operation.
};

/// A program that has been run with one set of registers.
struct DecodedProgram {
  ChainStep* steps = nullptr;  ///< One for each instruction of lane code, and one more.
  const Program* program = nullptr;
  uint32_t last_memo = no_index;  ///< The index of its first step.
};

}  // namespace undula
