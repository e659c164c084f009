// The batch interpreter. Each instruction runs over the whole batch before the next starts, so
// decoding costs next to nothing and the inner loops are plain vector code. With vectors, runs of
// short instructions (chain.h) and loops (loop_lanes.h) go a slice of the batch at a time.
#pragma once

#include "core/vm/chain_step.h"
#include "core/vm/level_cache.h"
#include "core/vm/operand.h"
#include "core/vm/uniforms.h"
#include "support/assert.h"

UNDULA_KERNEL_BEGIN

/// What a machine may keep from one batch to the next. All of it is optional, and only makes it
/// faster.
struct MachineCaches {
  std::span<DecodedProgram> programs;  ///< They belong with one size of register.
  LevelCache* linear_levels = nullptr;
};

class Machine {
 public:
  /// What runs one of the bound program's ranges of code. Firmware whose programs were compiled to
  /// C++ has another than interpret(), and so links none of the interpreter.
  using RunCode = void (*)(Machine& machine, Range code, uint32_t lanes);
  static void interpret(Machine& machine, Range code, uint32_t lanes);

  /// `uniforms` has lane_count words for each uniform register, `lanes` has `batch_size` for each
  /// of the others.
  Machine(Word* uniforms, Word* lanes, uint32_t batch_size, MachineCaches caches = {},
          RunCode run_code = interpret)
      : uniform_file_(uniforms),
        lane_file_(lanes),
        batch_size_(batch_size),
        caches_(caches),
        run_code_(run_code) {}

  /// Runs those of the program's prologues whose inputs have changed.
  void bind(const Program& program, const Uniforms& uniforms) {
    const bool same_material = &program == program_ && uniforms.bindings == uniforms_.bindings;
    const bool same_object = same_material && uniforms.object == uniforms_.object;
    program_ = &program;
    uniforms_ = uniforms;
    if (!same_material) run_code_(*this, program.material_code, lane_count);
    if (!same_object) run_code_(*this, program.object_code, lane_count);
  }

  /// Runs the bound program on a whole number of groups, or for vertices on one vector.
  void run(uint32_t lanes) {
    UNDULA_ASSERT(program_ != nullptr && lanes <= batch_size_);
    UNDULA_ASSERT(lanes == lane_count || lanes % group_lanes == 0);
    run_code_(*this, program_->lane_code, lanes);
  }

  /// `steps` are those of the code, if it has been decoded.
  void execute(std::span<const Instruction> code, uint32_t lanes, ChainStep* steps = nullptr);

  [[nodiscard]] const Uniforms& uniforms() const { return uniforms_; }
  [[nodiscard]] RunCode runner() const { return run_code_; }
  [[nodiscard]] size_t batch_size() const { return batch_size_; }

  [[nodiscard]] Word* uniform(Register reg) const {
    return uniform_file_ + size_t{lane_count} * (reg - uniform_flag);
  }
  [[nodiscard]] Word* varying(Register reg) const { return lane_file_ + batch_size_ * reg; }
  [[nodiscard]] Word* target(Register reg) const {
    return is_uniform(reg) ? uniform(reg) : varying(reg);
  }
  [[nodiscard]] Operand operand(Register reg) const {
    return is_uniform(reg) ? Operand::uniform(uniform(reg)) : Operand::varying(varying(reg));
  }

  /// The Repeat of a loop that was cut short at max_loop_trips, if any.
  [[nodiscard]] const Instruction* endless_loop() const { return endless_loop_; }
  void cut_short(const Instruction& repeat) {
    if (endless_loop_ == nullptr) endless_loop_ = &repeat;
  }

 private:
  [[nodiscard]] DecodedProgram& decoded_slot() const;
  size_t advance(std::span<const Instruction> code, size_t index, uint32_t lanes, ChainStep* steps);
  void finish_loop(std::span<const Instruction> loop, uint32_t lanes, ChainStep* steps);
  bool run_trips(std::span<const Instruction> loop, uint32_t lanes, ChainStep* steps);
  bool run_chained_trips(const Instruction& repeat, ChainStep* steps);

  void load_uniform(const Instruction& instruction, uint32_t lanes) const;
  void load_indexed_property(const Instruction& instruction, uint32_t lanes) const;
  void take_derivatives(const Instruction& instruction, uint32_t lanes) const;
  void sample(const Instruction& instruction, uint32_t lanes) const;
  void look_up_shadow(const Instruction& instruction, uint32_t lanes) const;
  [[nodiscard]] bool any_set(Register condition, uint32_t lanes) const;
  bool count_trip(const Instruction& repeat, uint32_t lanes);
  bool is_within_limit(const Instruction& repeat, Words bits_of_counts);

  Word* uniform_file_;
  Word* lane_file_;  ///< While a slice runs a loop on its own, from that slice's first lane.
  size_t batch_size_;
  MachineCaches caches_;
  RunCode run_code_;
  const Program* program_ = nullptr;
  Uniforms uniforms_;
  const Instruction* endless_loop_ = nullptr;
};

UNDULA_KERNEL_END
