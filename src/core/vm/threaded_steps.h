// The functions that a chain's threaded steps run. Each ends by jumping to the next step's.
#pragma once

#include "core/vm/chain.h"
#include "core/vm/chain_shapes.h"

UNDULA_KERNEL_BEGIN

/// Null if the operation has no step of this shape.
StepFunction arithmetic_step(Op op, Shape shape);

/// One whose condition is not held always gives its caller the next step.
StepFunction skip_step(bool holds_condition);

/// For every other kind of step. It gives its caller that step.
StepFunction no_step();

/// Runs steps on a slice until one of them gives the step to go on from.
ChainStep* run_threaded(ChainStep* step, const Word* uniforms, Word* slice);

UNDULA_KERNEL_END
